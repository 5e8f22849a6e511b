import sys as _sys
from importlib.machinery import ModuleSpec as _Spec

_MODULES: dict = {}


class _Bundled:
    """Imports the modules above, which were files of their own."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> object:
        stem = name.replace(".", "/")
        is_package = stem + "/__init__.py" in _MODULES or stem + ".py" not in _MODULES
        file = stem + ("/__init__.py" if is_package else ".py")
        is_here = file in _MODULES or any(other.startswith(stem + "/") for other in _MODULES)
        if not is_here or name in _sys.builtin_module_names:
            return None
        return _Spec(name, self, origin=file, is_package=is_package)  # type: ignore

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: object) -> None:
        names = vars(module)
        file = names["__file__"] = names["__spec__"].origin
        exec(compile(_MODULES.get(file, ""), file, "exec", dont_inherit=True), names)


_sys.meta_path.insert(0, _Bundled())  # type: ignore
