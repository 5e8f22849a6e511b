import sys as _sys

_MODULES = {}


class _Bundled:
    """Imports the modules above, which were files of their own."""

    def find_spec(self, name, path=None, target=None):
        stem = name.replace(".", "/")
        is_package = any(file.startswith(stem + "/") for file in _MODULES)
        if stem + "/__init__.py" in _MODULES or stem + ".py" not in _MODULES:
            file = stem + "/__init__.py"
        else:
            file, is_package = stem + ".py", False
        if (is_package or file in _MODULES) and name not in _sys.builtin_module_names:
            return type(_sys.__spec__)(name, self, origin=file, is_package=is_package)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        file = module.__file__ = module.__spec__.origin
        exec(compile(_MODULES.get(file, ""), file, "exec", dont_inherit=True), vars(module))


_sys.meta_path.insert(0, _Bundled())
