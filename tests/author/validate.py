#!/usr/bin/python3
"""validate.py SCHEMAS BANK: checks a bank's JSON files against the schemas, as an editor would."""

import json
import sys
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator, RefResolver
from jsonschema.exceptions import best_match


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def validator_for(schema_path: Path) -> Draft7Validator:
    schema = read(schema_path)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema, resolver=RefResolver(schema_path.as_uri(), schema))


def fault_of(path: Path, validator: Draft7Validator) -> str | None:
    document = read(path)
    if "$schema" in document and not (path.parent / document["$schema"]).is_file():
        return "$schema names no file"
    error = best_match(validator.iter_errors(document))
    return f"{list(error.absolute_path)}: {error.message}" if error else None


def main(schemas: Path, bank: Path) -> int:
    files = faults = 0
    for folder, name in ("exercises", "exercise"), ("answers", "answers"):
        validator = validator_for(schemas.resolve() / f"{name}.schema.json")
        for path in sorted((bank / folder).rglob("*.json")):
            files += 1
            if fault := fault_of(path, validator):
                faults += 1
                print(f"{path}: {fault}")
    print(f"{files} files, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
