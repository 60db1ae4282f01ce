"""Changing presentations in LibreOffice and saving them from there, as a user would, by a Basic macro."""

import subprocess
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from tests.programs import require_program

_TIMEOUT_SECONDS = 300
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
  <item oor:path="/org.openoffice.Setup/Office">
    <prop oor:name="ooSetupInstCompleted"><value>true</value></prop>
  </item>
</oor:items>"""
_LIBRARIES = """<library:libraries xmlns:library="http://openoffice.org/2000/library">
  <library:library library:name="Standard" library:link="false"/>
</library:libraries>"""
_LIBRARY = """<library:library xmlns:library="http://openoffice.org/2000/library" library:name="Standard">
  <library:element library:name="Edits"/>
</library:library>"""
_MODULE = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Edits"
  script:language="StarBasic">
Sub Main
  On Error GoTo Done
  Dim opening(0) As New com.sun.star.beans.PropertyValue
  opening(0).Name = "Hidden"
  opening(0).Value = True
  Dim saving(0) As New com.sun.star.beans.PropertyValue
  saving(0).Name = "FilterName"
  saving(0).Value = "Impress MS PowerPoint 2007 XML"
  {steps}
Done:
  StarDesktop.terminate()
End Sub
</script:module>"""
_STEP = """
  deck = StarDesktop.loadComponentFromURL("{source}", "_blank", 0, opening())
  pages = deck.DrawPages
  {statements}
  deck.storeToURL("{target}", saving())
  deck.close(True)
"""


def edited_in_libreoffice(*edits):
    """For each pair of a .pptx file and Basic statements about its `deck` and `pages`, the file as it is then saved."""
    program = require_program("soffice")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder_name:
        folder = Path(folder_name)
        targets = [folder / f"saved{index}.pptx" for index in range(len(edits))]
        steps = ""
        for (data, statements), target in zip(edits, targets, strict=True):
            source = target.with_stem(f"un{target.stem}")
            source.write_bytes(data)
            steps += _STEP.format(source=source.as_uri(), statements=statements, target=target.as_uri())
        profile = folder / "profile"
        library = profile / "user" / "basic" / "Standard"
        library.mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS)
        (library.parent / "script.xlc").write_text(_LIBRARIES)
        (library / "script.xlb").write_text(_LIBRARY)
        (library / "Edits.xba").write_text(_MODULE.format(steps=escape(steps)), encoding="utf-8")
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "macro:///Standard.Edits.Main"]
        subprocess.run(command, capture_output=True, timeout=_TIMEOUT_SECONDS, check=True)
        return [target.read_bytes() for target in targets]
