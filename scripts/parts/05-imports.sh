# No import cycle in any language, and imports in the core run one way.
# quick
need_python
python scripts/imports.py
