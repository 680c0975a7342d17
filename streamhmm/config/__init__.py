"""The configuration file: one module for each section, and a loader that explains mistakes."""

from streamhmm.config.loading import load_config, load_toml
from streamhmm.config.root import Config

__all__ = ["Config", "load_config", "load_toml"]
