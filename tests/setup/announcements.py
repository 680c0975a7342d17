"""What a home's broker might hold."""

import json


def binary(name, suffix="", **more):
    on, off = (False, True) if name == "contact" else (True, False)
    expose = {"type": "binary", "name": name, "property": name + suffix, "access": 1}
    return {**expose, "value_on": on, "value_off": off, **more}


def zigbee_device(name, *exposes, **more):
    return {"friendly_name": name, "ieee_address": f"0x{name}", "definition": {"exposes": exposes}, **more}


POWER = {"type": "numeric", "name": "power", "property": "power", "access": 5}
RELAY = {"type": "switch", "features": [binary("state", access=7)]}

HOME = {
    "zigbee2mqtt/bridge/devices": [
        {"friendly_name": "Coordinator", "type": "Coordinator", "definition": None},
        zigbee_device("hall/front door", binary("contact"), binary("tamper"), binary("vibration")),
        zigbee_device("kitchen/fridge", binary("battery_low", category="diagnostic"), binary("contact")),
        zigbee_device("Bedroom radar", binary("presence")),
        zigbee_device("kettle", RELAY, POWER),
        zigbee_device("floor lamp", RELAY, POWER),
        zigbee_device("washer leak", binary("water_leak")),
        zigbee_device("old door", binary("contact"), disabled=True),
    ],
    "homeassistant/binary_sensor/0x01/contact/config": {
        "device": {"name": "kitchen/fridge"},
        "device_class": "door",
        "default_entity_id": "binary_sensor.kitchen_fridge_contact",
        "state_topic": "zigbee2mqtt/kitchen/fridge",
        "value_template": '{{ value_json["contact"] }}',
        "payload_on": False,
        "payload_off": True,
    },
    "homeassistant/binary_sensor/node/mat/config": {
        "name": "Bed mat",
        "~": "node/",
        "stat_t": "~binary_sensor/bed_mat/state",
        "avty_t": "~status",
        "dev": {"ids": "a1", "name": "node", "sa": "Bedroom"},
    },
    "homeassistant/binary_sensor/Shed/door/config": {
        "name": "Back door",
        "device_class": "door",
        "state_topic": "zwave/7/113/0/Access_Control/Door_state",
        "value_template": "{{ value_json.value }}",
        "payload_on": 22,
        "payload_off": 23,
        "qos": 1,
        "availability": [
            {
                "topic": "zwave/7/status",
                "value_template": "{{'true' if value_json.value else 'false'}}",
                "payload_available": "true",
                "payload_not_available": "false",
            }
        ],
    },
    "homeassistant/device/shelly/config": {
        "dev": {"ids": ["s1"], "name": "Bathroom"},
        "o": {"name": "script"},
        "stat_t": "shellies/motion/info",
        "cmps": {
            "motion": {
                "p": "binary_sensor",
                "name": "Motion",
                "dev_cla": "motion",
                "off_dly": 30,
                "val_tpl": "{%if value_json.sensor.motion%}ON{%else%}OFF{%endif%}",
            },
            "cloud": {"p": "binary_sensor", "name": "Cloud", "dev_cla": "connectivity"},
            "lux": {"p": "sensor", "name": "Lux"},
            "gone": {"p": "binary_sensor"},
        },
    },
    "homeassistant/binary_sensor/odd/config": {
        "name": "Odd door",
        "state_topic": "odd",
        "value_template": "{{ value_json.a | float > 3 }}",
    },
    "node/binary_sensor/bed_mat/state": b"OFF",
    "ha/binary_sensor/node_bed_mat/state": b"off",
    "ha/binary_sensor/kitchen_fridge_contact/state": b"off",
    "ha/binary_sensor/lumi_7/state": b"on",
    "ha/binary_sensor/lumi_7/friendly_name": b'"Sofa"',
    "ha/binary_sensor/lumi_7/device_class": b'"occupancy"',
    "ha/binary_sensor/workday/state": b"on",
}


def payloads(messages):
    return {
        topic: each if isinstance(each, bytes) else json.dumps(each).encode()
        for topic, each in messages.items()
    }
