"""Using a template as pptgraph does. A template is a presentation of python-pptx, or the bytes of its file."""

from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Bullets, Cards, Cover, Section
from pptgraph.files import File
from pptgraph.parts import Bullet, Card
from pptgraph.rendering.pptx import render_pptx
from pptgraph.templates.reading import read_template, theme_of
from pptgraph.themes.geometry import Box
from tests.decks import opened
from tests.documents import saved
from tests.samples import case


def theme_from(template, **wishes):
    """The template's theme. Each keyword names a role, and the layout that is wished for it."""
    data = template if isinstance(template, bytes) else saved(template)
    prepared = read_template(File("a.pptx", data), wishes)
    return theme_of(prepared.data, prepared.layouts)


def short_deck():
    return case("q3-review.en.md")


def slide_for_each_layout():
    """A deck of a cover, a section, a list in the body placeholder, and shapes."""
    title = "Weekday trips grew by a third once the docks reached the stations"
    return Deck(
        slides=[
            Cover(title="Bike share in its third year", subtitle="What grew, and what it cost"),
            Section(title="Where riders go", subtitle="Stations and hours"),
            Bullets(title=title, items=[Bullet(text="Mornings are full"), Bullet(text="Evenings follow")]),
            Cards(title=title, items=[Card(heading="North", text="Full"), Card(heading="South", text="Empty")]),
        ]
    )


def slides_on(template):
    """The slides of `slide_for_each_layout`, as python-pptx reads them."""
    return list(opened(render_on(theme_from(template), slide_for_each_layout())).slides)


def box_of(shape):
    return Box(shape.left.pt, shape.top.pt, shape.width.pt, shape.height.pt)


def render_on(theme, deck=None):
    """The .pptx file of a deck, by default the short one."""
    return render_pptx(short_deck() if deck is None else deck, theme).data
