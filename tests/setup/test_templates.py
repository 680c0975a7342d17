import pytest

from streamhmm.setup.templates import recognise

TRUE, FALSE = ["true", "1"], ["false", "0"]


@pytest.mark.parametrize(
    ("template", "on", "off", "source"),
    [
        (None, "ON", "OFF", ("", ["ON"], ["OFF"])),
        ('{{ value_json["contact"] }}', "false", "true", ("contact", ["false"], ["true"])),
        ("{{value_json.zones[2]['is open']}}", "1", "0", ("zones.2.is open", ["1"], ["0"])),
        ("{{ value == 'true' }}", "true", "false", ("", ["true"], ["*"])),
        ("{{ value_json.open | is_defined }}", "True", "False", ("open", ["True"], ["False"])),
        (
            "{%if value_json.sensor.motion%}ON{%else%}OFF{%endif%}",
            "ON",
            "OFF",
            ("sensor.motion", TRUE, FALSE),
        ),
        ("{% if value_json.a == 2 %}\n ON\n{% else %}\n OFF\n{% endif %}", "ON", "OFF", ("a", ["2"], ["*"])),
        ('{{"ON" if value_json.value else "OFF"}}', "ON", "OFF", ("value", TRUE, FALSE)),
        ("{{ 'OFF' if value_json.shut else 'ON' }}", "ON", "OFF", ("shut", FALSE, TRUE)),
    ],
)
def test_known_shapes(template, on, off, source):
    assert recognise(template, on, off) == source


@pytest.mark.parametrize(
    "template",
    [
        "{{ value_json.a > 3 }}",
        "{{ value_json.get('a') }}",
        "{{ value_json['a.b'] }}",
        "{{ 'ON' if value else 'OFF' }}",
        "{{ 'yes' if value_json.a else 'no' }}",
        "{{ cycler.__init__.__globals__ }}",
        "{{ value_json" + ".a" * 100_000 + " }}",
    ],
    ids=range(7),
)
def test_any_other_shape_is_refused(template):
    assert recognise(template, "ON", "OFF") is None
