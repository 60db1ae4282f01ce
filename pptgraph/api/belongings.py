"""The routes for what an owner has besides threads: uploads, saved templates and brands, and usage."""

from pathlib import PureWindowsPath
from typing import Annotated, Literal

from fastapi import APIRouter, Path, UploadFile
from pydantic import BaseModel, Field

from pptgraph import limits
from pptgraph.api.gate import CallerOf, IdempotencyKey
from pptgraph.api.keeping import Uploads, digest_of, once
from pptgraph.api.options import FILE_ID, FileId, Look, RequestBody
from pptgraph.evidence.readers import read_document
from pptgraph.files import File
from pptgraph.runs.reading import describe_document
from pptgraph.runtime.template_library import prepare_template
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.text import Line, one_line, storable
from pptgraph.themes.design import Brand, Colours, FontName, Footer

router = APIRouter(prefix="/v1", tags=["files, looks and usage"])

FileIdInPath = Annotated[str, Path(pattern=FILE_ID)]
NameInPath = Annotated[str, Path(pattern=r"^[^.]{1,64}$", description="letters, digits, spaces, - and _")]
_MAX_NAME_LENGTH = 200


class Uploaded(BaseModel):
    id: str
    name: str
    size: int


class Reading(BaseModel):
    text: str = Field(description="what `pptgraph read` prints")
    warnings: list[str]


class NewTemplate(RequestBody):
    file: FileId
    layouts: dict[Literal["cover", "section", "content", "closing"], Line] = Field(
        {}, description="a layout's name or number, for any role whose layout is not to be chosen for you"
    )


class SavedTemplate(BaseModel):
    name: str
    chosen: dict[str, int] = Field(description="the number of each role's layout")
    layouts: list[str]


class NewBrand(RequestBody):
    colors: Colours = []
    logo: FileId | None = None
    font: FontName = ""
    footer: Footer = ""


class SavedBrand(BaseModel):
    name: str
    colors: list[str]
    has_logo: bool
    font: str
    footer: str


class UsageSoFar(BaseModel):
    """Since the owner's first token, with threads that have been deleted."""

    owner: str
    requests: int
    calls: int
    searches: int
    pictures: int
    tokens_in: int
    tokens_out: int


@router.post("/files", status_code=201)
def upload_file(file: UploadFile, caller: CallerOf, key: IdempotencyKey = "") -> Uploaded:
    """Upload a file, whose name's ending gives its type. It is kept for a day; a thread keeps what it has read."""
    name = PureWindowsPath(one_line(storable(file.filename or ""))).name[-_MAX_NAME_LENGTH:]
    upload = File(name, file.file.read(limits.FILE_BYTES + 1))

    def stored() -> Uploaded:
        return Uploaded(id=Uploads(caller).add(upload), name=name, size=len(upload.data))

    return once(caller, key, f"upload {digest_of(name.encode(), upload.data)}", Uploaded, stored)


@router.get("/files/{file_id}")
def read_file(file_id: FileIdInPath, caller: CallerOf) -> Reading:
    """The text, tables and pictures that are taken from an upload."""
    document = read_document(Uploads(caller).get(file_id), caller.language)
    return Reading(text="\n".join(describe_document(document)), warnings=document.warnings)


@router.delete("/files/{file_id}", status_code=204)
def delete_file(file_id: FileIdInPath, caller: CallerOf) -> None:
    Uploads(caller).remove(file_id)


@router.get("/templates")
def list_templates(caller: CallerOf) -> list[SavedTemplate]:
    templates = caller.runs.services.template_library(caller.owner.name).all()
    return [_saved_template(template.name, template) for template in templates]


@router.put("/templates/{name}")
def save_template(name: NameInPath, body: NewTemplate, caller: CallerOf) -> SavedTemplate:
    """Save an uploaded .pptx or .potx under a name."""
    template = prepare_template(Uploads(caller).get(body.file), {str(role): one for role, one in body.layouts.items()})
    caller.runs.services.template_library(caller.owner.name).add(name, template)
    return _saved_template(name, template)


@router.delete("/templates/{name}", status_code=204)
def remove_template(name: NameInPath, caller: CallerOf) -> None:
    """Decks that use it keep their copy."""
    caller.runs.services.template_library(caller.owner.name).remove(name)


@router.get("/brands")
def list_brands(caller: CallerOf) -> list[SavedBrand]:
    library = caller.runs.services.brand_library(caller.owner.name)
    return [_saved_brand(name, library.find(name)) for name in library.names()]


@router.put("/brands/{name}")
def save_brand(name: NameInPath, body: NewBrand, caller: CallerOf) -> SavedBrand:
    """Save colours, a logo, a font and a footer under a name."""
    look = Look(brand_color=body.colors, logo=body.logo, font=body.font, footer=body.footer)
    brand = look.as_options(caller).stored_brand or Brand()
    caller.runs.services.brand_library(caller.owner.name).add(name, brand)
    return _saved_brand(name, brand)


@router.delete("/brands/{name}", status_code=204)
def remove_brand(name: NameInPath, caller: CallerOf) -> None:
    """Decks that use it keep their copy."""
    caller.runs.services.brand_library(caller.owner.name).remove(name)


@router.get("/usage")
def read_usage(caller: CallerOf) -> UsageSoFar:
    """What this token's owner has used."""
    return UsageSoFar(owner=caller.owner.name, **caller.runs.store.tokens.totals(caller.owner.name)._asdict())


def _saved_template(name: str, template: PreparedTemplate) -> SavedTemplate:
    chosen = {role: position + 1 for role, position in template.layouts.items()}
    return SavedTemplate(name=name, chosen=chosen, layouts=template.names)


def _saved_brand(name: str, brand: Brand) -> SavedBrand:
    return SavedBrand(name=name, colors=brand.colors, has_logo=bool(brand.logo), font=brand.font, footer=brand.footer)
