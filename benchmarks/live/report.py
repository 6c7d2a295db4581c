def report(what: str, figure: float, at_most: float, digits: int = 1) -> bool:
    """Print a figure beside its target, and return whether it meets it."""
    missed = "" if figure <= at_most else ", MISSED"
    print(f"{what}: {figure:.{digits}f} (target {at_most}{missed})", flush=True)
    return figure <= at_most
