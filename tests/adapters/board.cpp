// Runs the sketch on this computer. Each line of input is "<pin> <level> <milliseconds to run>".
#include <cstddef>
#include <cstdint>
#include <cstdio>

enum { LOW, HIGH, INPUT_PULLUP };

uint32_t clockMs = UINT32_MAX - 1000;  // about to wrap
int levels[20];

uint32_t millis() { return clockMs; }
void delay(uint32_t ms) { clockMs += ms; }
void pinMode(int, int) {}
int digitalRead(int pin) { return levels[pin]; }

struct {
  void begin(uint32_t) {}
  void print(const char *text) { printf("%s", text); }
  void println(const char *text) { printf("%s\r\n", text); }
} Serial;

#include "sensors.ino"

int main() {
  levels[4] = HIGH;  // doors shut, bed empty
  setup();
  for (int pin, level, ms; scanf("%d %d %d", &pin, &level, &ms) == 3;) {
    for (levels[pin] = level; ms--; clockMs++) loop();
  }
}
