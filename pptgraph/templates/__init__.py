"""A user's .pptx or .potx, read into the same `Theme` as the built-in ones. No chat model is involved.

`reading` is the way in. Its work goes through these steps:

1. `package` opens the file, and removes its sample slides.
2. `layouts` describes each slide layout, from its `placeholders` and its colour `scheme`.
3. `painting` draws a layout's artwork, and `space` finds where on that picture text can stand.
4. `choosing` picks a layout for each role, and `accent` picks the brand's colour.
5. `content_frame` and `display_frame` turn the chosen layouts into frames, with `text_colours` that read there.

Before the sample slides go, `samples` and `sample_titles` find the design on them, and `adopting` moves it to the
layouts. `mending` gives the layouts that a deck uses a real title, and keeps their placeholders' fills.

For an imported deck, `habits` moves to the layouts the style that its slides set by hand, and `resizing` stretches
another template to its page.
"""
