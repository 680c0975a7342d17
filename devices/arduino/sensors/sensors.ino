// Reed switches and a bed mat for streamhmm's generic serial adapter.
// Wire each switch between its pin and GND, and list it below under its name in home.toml.

struct Sensor {
  const char *name;
  uint8_t pin;
  uint8_t levelWhenOn;   // a reed opens with its door (HIGH); a mat closes under weight (LOW)
  uint16_t debounceMs;   // how long a new level must hold
};

const Sensor SENSORS[] = {
  {"front_door", 2, HIGH, 30},
  {"fridge", 3, HIGH, 30},
  {"bed", 4, LOW, 2000},  // turning over lifts the weight for a moment
};

const uint32_t BAUD = 115200;
const uint32_t HEARTBEAT_MS = 60000;  // every level is sent again, which shows that the board is alive
const size_t COUNT = sizeof SENSORS / sizeof SENSORS[0];

bool isOn[COUNT];
uint32_t lastAgreedMs[COUNT];  // when the pin last showed the reported level
uint32_t lastHeartbeatMs;

bool readSensor(size_t index) {
  return digitalRead(SENSORS[index].pin) == SENSORS[index].levelWhenOn;
}

void send(size_t index, const char *state) {
  Serial.print(SENSORS[index].name);
  Serial.print(",");
  Serial.println(state);
}

void sendLevel(size_t index) {
  send(index, isOn[index] ? "on" : "off");
}

void setup() {
  Serial.begin(BAUD);
  for (size_t index = 0; index < COUNT; index++) pinMode(SENSORS[index].pin, INPUT_PULLUP);
  delay(100);          // long cables take a moment to charge
  Serial.println("");  // ends any noise from the bootloader
  lastHeartbeatMs = millis();
  for (size_t index = 0; index < COUNT; index++) {
    isOn[index] = readSensor(index);
    lastAgreedMs[index] = lastHeartbeatMs;
    send(index, "unavailable");  // so that the level found at start is no event
    sendLevel(index);
  }
}

// Times are compared by unsigned subtraction, which stays right when millis() wraps after 49 days.
void loop() {
  const uint32_t now = millis();
  for (size_t index = 0; index < COUNT; index++) {
    if (readSensor(index) == isOn[index]) {
      lastAgreedMs[index] = now;
    } else if (now - lastAgreedMs[index] >= SENSORS[index].debounceMs) {
      isOn[index] = !isOn[index];
      lastAgreedMs[index] = now;
      sendLevel(index);
    }
  }
  if (now - lastHeartbeatMs >= HEARTBEAT_MS) {
    lastHeartbeatMs = now;
    for (size_t index = 0; index < COUNT; index++) sendLevel(index);
  }
}
