"""The entry point for pytest. It leaves the plugin out before pytest 7, where loading it would stop all tests."""

import pytest

# `version_tuple` came with pytest 7.
pytest_plugins = [f"{__package__}.pytest_plugin"] if hasattr(pytest, "version_tuple") else []
