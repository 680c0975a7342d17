"""A simulated home, played at speed through the real daemon."""

from streamhmm.demo.running import run_demo

__all__ = ["run_demo"]
