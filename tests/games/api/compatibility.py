"""What a newer OpenAPI schema has taken away from an older one. Adding is always allowed."""

import json

PROSE = {"description", "summary", "title", "tags", "default", "info"}


def broken_promises(old, new, where=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, promised in old.items():
            here, is_field = f"{where}/{key}", where.endswith("/properties")
            if key in PROSE and not is_field:
                continue
            if key not in new:
                yield f"{here} is gone"
            elif key == "type" and not is_field and promised != new[key]:
                yield f"{here} has changed"
            else:
                yield from broken_promises(promised, new[key], here)
    elif isinstance(old, list) and isinstance(new, list):
        for promised in old:
            if all(any(broken_promises(promised, offered, where)) for offered in new):
                yield f"{where} has lost {json.dumps(promised)}"
    elif old != new:
        yield f"{where} has changed"
