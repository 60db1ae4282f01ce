"""Writers that turn a laid-out deck into files.

Layout has already chosen every position, size and colour, and gives them as *placed shapes*. `pptx` writes those as an
editable PowerPoint file and `svg` as previews. `pdf` converts the PowerPoint file with LibreOffice.
"""
