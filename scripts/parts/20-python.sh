# Formatting and lints of all Python, and the types of all but its tests.
# quick
need_python bindings/python/requirements.txt examples/requirements.txt
ruff format --check .
ruff check .
ruff check --show-files . | grep -E '\.pyi?$' | grep -v "^$PWD/\(.*/\)\?tests/" | xargs -d '\n' mypy
