"""A layout's colours and fonts, through its colour map and its master's theme."""

import colorsys
from typing import Any

from lxml import etree
from PIL import ImageColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import namespaces

from pptgraph.themes.colour import Colour, Rgb, hex_of
from pptgraph.themes.model import Font

_NAMESPACES = namespaces("a", "p", "r")
_SLOTS = ("bg1", "tx1", "bg2", "tx2", *(f"accent{n}" for n in range(1, 7)))
_GREY = "808080"
Rgba = tuple[float, float, float, float]


def find(element: Any, path: str) -> list[Any]:
    return [] if element is None else list(etree.XPath(path, namespaces=_NAMESPACES)(element))


def first(element: Any, path: str) -> Any:
    return next(iter(find(element, path)), None)


def tag_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _share(text: str) -> float:
    return float(text[:-1]) / 100 if text.endswith("%") else float(text) / 100_000


def _changed(rgb: Rgb, name: str, amount: float) -> Rgb:
    if name in ("shade", "tint"):
        # These two work on linear light.
        red, green, blue = ((part**2.2 * amount + (1 - amount) * (name == "tint")) ** (1 / 2.2) for part in rgb)
        return red, green, blue
    hue, light, saturation = colorsys.rgb_to_hls(*rgb)
    light = {"lumMod": light * amount, "lumOff": light + amount}.get(name, light)
    saturation *= amount if name == "satMod" else 1
    return colorsys.hls_to_rgb(hue, min(1, max(0, light)), min(1, saturation))


class Scheme:
    def __init__(self, layout: Any) -> None:
        master = layout.slide_master
        self.part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        self.theme = etree.fromstring(self.part.blob, etree.XMLParser(resolve_entities=False))
        self._named = {
            tag_of(own): self._literal(own[0]) for own in find(self.theme, "a:themeElements/a:clrScheme/*[*]")
        }
        (mapping, *_) = [*find(layout.element, "p:clrMapOvr/a:overrideClrMapping"), *find(master.element, "p:clrMap")]
        self.palette = {slot: self._named.get(mapping.get(slot), _GREY) for slot in _SLOTS}

    def _literal(self, element: Any) -> str:
        value, tag = str(element.get("val")), tag_of(element)
        if tag == "sysClr":
            return str(element.get("lastClr") or ("FFFFFF" if value == "window" else "000000"))
        if tag == "prstClr" and value.lower() in ImageColor.colormap:
            return bytes(ImageColor.getrgb(value.lower())[:3]).hex()
        if tag == "scrgbClr":
            red, green, blue = (max(0, _share(element.get(name))) ** (1 / 2.2) for name in "rgb")
            return hex_of((red, green, blue))
        return value if tag == "srgbClr" else _GREY

    def rgba(self, element: Any, placeholder: Rgba = (0.5, 0.5, 0.5, 1)) -> Rgba:
        """Of a colour element. `placeholder` is what a theme's fill style is given to paint with."""
        name = element.get("val") if tag_of(element) == "schemeClr" else ""
        digits = (self.palette | self._named).get(name) or self._literal(element)
        rgb, alpha = (placeholder[:3], placeholder[3]) if name == "phClr" else (Colour(f"#{digits}").rgb({}), 1.0)
        for change in find(element, "*[@val]"):
            amount = _share(change.get("val"))
            rgb, alpha = (rgb, amount) if tag_of(change) == "alpha" else (_changed(rgb, tag_of(change), amount), alpha)
        return *rgb, alpha

    def nearest(self, rgb: Rgb, tolerance: float = 0.02) -> Colour:
        """As a shade of a theme colour if it is one, so that it follows the theme."""
        shades = [Colour(slot, n / 20) for n in sorted(range(-19, 20), key=abs) for slot in _SLOTS]

        def near(shade: Colour) -> bool:
            return max(abs(a - b) for a, b in zip(shade.rgb(self.palette), rgb, strict=True)) <= tolerance

        return next(filter(near, shades), Colour(f"#{hex_of(rgb)}"))

    def font(self, role: str, latin: str | None, east_asian: str | None) -> Font:
        """`role` is "major" or "minor"; the typefaces are those that a placeholder names."""

        def resolved(name: str | None, script: str) -> str:
            if name and not name.startswith("+"):
                return name
            own = {"+mj": "major", "+mn": "minor"}.get((name or "")[:3], role)
            return str(first(self.theme, f".//a:{own}Font/a:{script}/@typeface") or "")

        font = Font(resolved(latin, "latin"), resolved(east_asian, "ea"))
        return font._replace(themed=font == Font(resolved(None, "latin"), resolved(None, "ea")))
