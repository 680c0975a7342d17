"""A pseudo-terminal that can be plugged in and pulled out, behind a fixed name."""

import fcntl
import os
import sys
import termios
import tty


class Pty:
    def __init__(self, path):
        self.path = path
        self._ends = ()

    def plug(self):
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        self.path.symlink_to(os.ttyname(self._ends[1]))
        return self

    def unplug(self):
        self.path.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def write(self, data):
        while data:
            data = data[os.write(self._ends[0], data) :]

    def unread_bytes(self):
        return int.from_bytes(fcntl.ioctl(self._ends[1], termios.FIONREAD, bytes(4)), sys.byteorder)
