"""Made-up emails to try the filter on."""

from typing import NamedTuple


class ExampleMail(NamedTuple):
    title: str
    text: str


EXAMPLES = {
    "prize": ExampleMail(
        "A prize",
        """\
From: Claims Office <claims@example.org>
To: you@example.org
Subject: CONGRATULATIONS! Your address has won $850,000

Dear Winner,

Your email address was drawn in our annual international promotion, and a cash prize of $850,000 \
is waiting for you. There is absolutely NO RISK and no obligation!

To receive your money, reply today with your full name, phone number and bank account. Please \
keep this offer strictly confidential until the funds are transferred.

Click here to be removed from future mailings.
""",
    ),
    "colleague": ExampleMail(
        "A colleague's note",
        """\
From: Build team <builds@example.org>
To: you@example.org
Subject: Re: nightly build is failing again

I think I found it. The script assumes that the cache directory exists, which isn't true on the \
new machine. I've pushed a small patch, but I haven't tried it with the old compiler.

Could you have a look before Thursday? If it still breaks, let's talk it over at lunch.
""",
    ),
    "disguised": ExampleMail(
        "Disguised words",
        """\
From: Best Pharmacy <deals@example.org>
To: you@example.org
Subject: L0west pr1ces on all your medicat1ons

No prescr1ption needed! 0rder online t0day and s4ve up to 80% on herbal we1ght loss pi11s.
FR-EE discreet sh1pping, 100% m0ney back guarant3e. This spec1al 0ffer ends at midnight!

0rder n0w: http://pharmacy.example.org/0ffer
""",
    ),
    "markup": ExampleMail(
        "A friend who writes in HTML",
        """\
From: Walking club <walks@example.org>
To: you@example.org
Subject: Re: Saturday's walk
Content-Type: text/html

<FONT face=Arial color=#000080 size=2>I think the ridge is too muddy,</FONT><BR>
<FONT face=Arial color=#000080 size=2>so let's do the river path instead.</FONT><BR>
<FONT face=Arial color=#000080 size=2>It's a bit longer, but it isn't steep,</FONT><BR>
<FONT face=Arial color=#000080 size=2>and I seem to remember a decent pub.</FONT><BR>
<FONT face=Arial color=#000080 size=2>Does anyone know when the train gets in?</FONT><BR>
<FONT face=Arial color=#000080 size=2>I'll bring the map, if I can find it.</FONT><BR>
""",
    ),
}
