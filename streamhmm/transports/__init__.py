"""The wires: MQTT, serial ports, systemd and phones."""
