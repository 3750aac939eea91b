"""What all actions have in common."""

from typing import Annotated

from msgspec import Meta, Struct

ClientId = Annotated[
    str, Meta(min_length=1, max_length=64, description="Yours. A repeat changes nothing.")
]


class BaseAction(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass
