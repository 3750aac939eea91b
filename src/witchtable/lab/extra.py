"""The message for someone who has not installed what an adapter needs."""

from witchtable.core.words import how_to_install


def missing_extra(library: str, cause: ModuleNotFoundError) -> ModuleNotFoundError:
    return ModuleNotFoundError(
        f"Witchtable's {library} adapter needs the extra `research`, and there is no module "
        f"{cause.name}. {how_to_install('research')}",
        name=cause.name,
    )
