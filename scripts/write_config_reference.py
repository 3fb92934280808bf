"""Write config/config.yaml and config/README.md from the typed settings."""

import json
from functools import reduce

from dea_ids.config.loading import all_keys
from dea_ids.config.settings import Settings
from dea_ids.paths import PROJECT

YAML_HEAD = "# Every key, with its default. README.md beside this file says what each means.\n"
README_HEAD = """\
# Configuration

Set a key in `config/config.yaml`, in a file of your own (`--configfile FILE`), or on the command line:

```sh
snakemake all --config ks_threshold=0.15 'xgboost={max_depth: 4}'
dea-ids run --config ks_threshold=0.15 --config xgboost.max_depth=4
```

An unknown key or a value out of range is an error. Only what depends on a changed key runs again.
With no data named, the demo is used. Once any data is named, what is not named is absent.

This page is written by `scripts/write_config_reference.py` from `src/dea_ids/config/`.

## Top-level keys
"""
TABLE_HEAD = "\n| key | default | meaning |\n| --- | --- | --- |\n"


def reference() -> dict[str, str]:
    settings = Settings()
    defaults = settings.plain()
    config, readme = YAML_HEAD, README_HEAD + TABLE_HEAD
    for key, field in all_keys():
        *groups, name = key.split(".")
        value = reduce(getattr, key.split("."), settings)
        indent = "  " * len(groups)
        if hasattr(value, "plain"):
            config += f"\n{indent}{name}:{'' if value.plain() else ' {}'}\n"
            readme += f"\n## `{key}`\n\n{' '.join(value.__doc__.split())}\n{TABLE_HEAD}"
        else:
            default = json.dumps(reduce(dict.__getitem__, key.split("."), defaults))
            config += f"{indent}{name}: {default}\n"
            readme += f"| `{key}` | `{default}` | {' '.join(str(field.description).split())} |\n"
    return {"config.yaml": config, "README.md": readme}


if __name__ == "__main__":
    for file_name, text in reference().items():
        (PROJECT / "config" / file_name).write_text(text)
