# The Python package: builds the wheel, installs it, and runs its tests and examples.
need_wheel
pytest -q bindings/python
