"""Our words for the codes that `graphresult` gives."""

from vga.bgi import constants as c

MESSAGES = {
    c.grOk: "No error",
    c.grNoInitGraph: "Graphics have not been started",
    c.grNotDetected: "No graphics card was found",
    c.grFileNotFound: "The driver's file was not found",
    c.grInvalidDriver: "The driver's file is not valid",
    c.grNoLoadMem: "Too little memory for the driver",
    c.grNoScanMem: "Too little memory to fill a polygon",
    c.grNoFloodMem: "Too little memory for a flood",
    c.grFontNotFound: "The font's file was not found",
    c.grNoFontMem: "Too little memory for the font",
    c.grInvalidMode: "The driver has no such mode",
    c.grError: "An argument is out of range",
    c.grIOerror: "A file could not be read",
    c.grInvalidFont: "The font's file is not valid",
    c.grInvalidFontNum: "There is no font of that number",
    c.grInvalidDeviceNum: "There is no driver of that number",
    c.grInvalidVersion: "The file is of another version",
}
