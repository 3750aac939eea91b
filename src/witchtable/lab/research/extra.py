"""The message for someone who has not installed what an adapter needs."""


def missing_extra(library: str, cause: ModuleNotFoundError) -> ModuleNotFoundError:
    return ModuleNotFoundError(
        f"Witchtable's {library} adapter needs the extra `research`, and there is no module "
        f"{cause.name}. In Witchtable's folder, run: pip install '.[research]'",
        name=cause.name,
    )
