import io
import zipfile

from games.stratsys.port import PORT


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def scenario(folder="", name="WAR.SCN", title="Packed"):
    """The naval scenario under another name, with the files that it needs in small letters."""
    files = {
        file: (PORT.data / file.upper()).read_bytes() for file in ("ocean1.map", "ocean1.dat", "ships.dat", "ships.unt")
    }
    files[name] = (PORT.data / "OCEAN1.SCN").read_bytes().replace(b"Naval", title.encode())
    return {folder + file: content for file, content in files.items()}
