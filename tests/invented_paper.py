"""An invented two-page PDF, with an address, keywords, and a phrase that a line's end cuts in two."""

from tests.extractor.readers.builders import column, pdf, show
from tests.studies import SHORT_TEXT

TITLE = "Keeping Tidal Turbines Turning: Marine Growth, Salt Water and the Cost of Inspection at Sea"
SECOND_PAGE = [
    "Divers cleaned each machine twice a year and measured the power output before and after. The tidal tur-",
    "bines of the northern site gained most, since warm water there speeds the growth of mussels and weed.",
    "A smooth coating on the rotor blades halved that gain, so a coated tidal turbine needs fewer visits.",
]
PAPER = pdf(
    column(TITLE, y=70, width=60, size=16, font="B")
    + show("Department of Marine Engineering, University of the Coast", y=120, font="I")
    + show("Abstract", y=150, font="B")
    + column(SHORT_TEXT, y=166)
    + show("Keywords: tidal turbines; biofouling; marine growth", y=236)
    + show("1 Introduction", y=270, font="B", size=12)
    + column(SHORT_TEXT.replace("coastal", "shallow").replace("Fishing", "Sailing"), y=290),
    show("2 Results", y=80, font="B", size=12) + column(SECOND_PAGE, y=100),
)
