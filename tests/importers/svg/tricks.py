"""Small drawings, on a page of 100 by 100, that each lean on one rule of SVG or CSS."""

FLAG = '<path d="M5 60H45L5 95Z"/>'
"""In every drawing, so that none is blank."""
BOX = 'x="20" y="10" width="40" height="30"'


def wedge(attributes=""):
    return f'<path class="w" id="w" d="M20 10H60L20 40Z" {attributes}/>'


def styled(style):
    return wedge(f'style="{style}"')


def sheet(css, body=None):
    return f"<style>{css}</style>{body or wedge()}"


def clipped(clip, attributes="", body=None):
    body = body or wedge('clip-path="url(#c)"')
    return f'<clipPath id="c" {attributes}>{clip}</clipPath>{body}'


def masked(mask, attributes=""):
    return f'<mask id="m" {attributes}>{mask}</mask>' + wedge('mask="url(#m)"')


def graded(stops, fill="url(#g)"):
    return f'<linearGradient id="g">{stops}</linearGradient>' + wedge(f'fill="{fill}"')


LEFT = '<rect width="35" height="100"/>'
WHITE_LEFT = '<rect width="35" height="100" fill="#fff"/>'

PAINTS = [
    *(
        styled(f"fill:{colour}")
        for colour in [
            "#0000",
            "#0008",
            "#fefefe",
            "transparent",
            "RED",
            "rebeccapurple",
            "rgb(0 0 0 / 0%)",
            "rgb(100% 100% 100%)",
            "hsl(0 0% 100%)",
            "hsla(120deg,50%,30%,.9)",
            "hwb(0 100% 0%)",
            "lab(100 0 0)",
            "lch(40 50 30)",
            "oklab(1 0 0)",
            "oklch(50% .1 none)",
            "color(display-p3 1 1 1)",
            "color(xyz .1 .1 .1)",
            "color(rec2020 0 1 0)",
            "color(srgb-linear 1 1 1)",
            "url(#gone)",
            "url(#gone) red",
            "url('#gone') none",
            "none;fill:nonsense",
            "none;fill:rgb(1,2)",
            "red;fill:#12345",
            "none!important;fill:red",
            "currentColor;color:#fff",
            "none;fill:initial",
            "none;FILL:Blue",
            "none/**/",
            "none;fill:",
            "none;fill:000",
            "none;fill:#f00 icc-color(a,1)",
            "var(--no,none)",
            "none;fill:var(--no)",
        ]
    ),
    wedge('fill="none" style="fill:bogus"'),
    wedge('fill=" none "'),
    wedge('fill="none !important"'),
    wedge('Fill="none"'),
    wedge('fill-opacity="0%"'),
    wedge('opacity="-1"'),
    wedge('opacity="none"'),
    wedge('fill="none" stroke="black" stroke-width="0"'),
    wedge('fill="none" stroke="white"'),
    wedge('fill="none" stroke="black" stroke-dasharray="0 999"'),
    wedge('fill="white"'),
    '<g opacity=".1"><g opacity=".1">' + wedge('opacity=".5"') + "</g></g>",
    '<g fill="none">' + styled("fill:unset") + "</g>",
    '<g fill="none">' + wedge('fill="bogus"') + "</g>",
    '<g fill="currentColor" color="red">' + wedge('color="white"') + "</g>",
    '<g visibility="hidden">' + wedge('visibility="visible"') + "</g>",
    '<g style="--a:none;--b:var(--a)">' + styled("--a:red;fill:var(--b)") + "</g>",
    graded('<stop stop-color="red"/><stop offset="1" style="stop-color:blue"/>'),
    graded('<stop stop-opacity="0"/>'),
    graded('<stop stop-color="white"/>'),
    graded(""),
    '<linearGradient id="h" href="#g"/>' + graded('<stop stop-color="red"/>', "url(#h)"),
    wedge() + '<rect x="40" width="60" height="50" fill="white"/>',
    wedge() + '<rect x="15" y="5" width="60" height="20" fill="white" opacity=".3"/>',
    wedge() + '<rect width="100" height="100" fill="#eee"/>',
    wedge('fill="none" stroke="black"') + '<path d="M0 0H99L0 59Z" fill="white"/>',
    '<rect width="100" height="100" fill="#9cf"/>' + wedge('fill="rgb(153 204 255)"'),
    '<path d="M30 20L50 40" stroke="black" stroke-width="20"/>',
    '<line x1="40" x2="40" y1="20" y2="30" stroke="red" stroke-width="20"'
    ' stroke-linecap="square"/>',
    wedge() + '<path d="M20 5v25" stroke="white" stroke-width="20"/>',
    wedge() + '<path d="M0 0H30V50H0Z" fill="white" style="mix-blend-mode:multiply"/>',
]
SHEETS = [
    *(
        sheet(f"@media {query}{{.w{{fill:none}}}}")
        for query in [
            "print",
            "not print",
            "only screen",
            "print, screen",
            "print and (min-width:1px)",
            "(prefers-color-scheme: dark)",
            "screen and (prefers-color-scheme:light)",
        ]
    ),
    '<style media="print">.w{fill:none}</style>' + wedge(),
    '<style type="text/less">.w{fill:none}</style>' + wedge(),
    sheet("<![CDATA[svg > path.w{display:none}]]>"),
    sheet("#w{fill:none} .w{fill:red}"),
    sheet(".w{fill:none!important}", styled("fill:red")),
    sheet(".w{fill:none}", wedge('fill="red"')),
    sheet(".w{fill:none} .w{fill:nonsense}"),
    sheet(".w{display:none;display:bogus}"),
    sheet(".w{display:inline}", wedge('display="none"')),
    sheet("style + path{fill:none}"),
    sheet("style ~ .w{fill:none}"),
    sheet("svg g g g .w{fill:none}", f"<g><g><g>{wedge()}</g></g></g>"),
    sheet("g:has(.w){fill:none}", f"<g>{wedge()}</g>"),
    sheet("path:nth-of-type(1){opacity:0}"),
    sheet(":is(.v, .w):not(.x){visibility:collapse}"),
    sheet("[d^='M20']{fill:none}"),
    sheet(".w:hover, .w::before, .w:before{fill:none}"),
    sheet(":root{--ink:none} .w{fill:var(--ink)}"),
    sheet("@keyframes k{to{fill:none}} @font-face{font-family:a} .w{fill:red}"),
    sheet(".w{d:path('M50 10H90V50Z')}"),
    sheet("rect{x:40px;y:5;width:50%;height:9}", f"<rect {BOX}/>"),
    sheet("defs .w{fill:none}", f'<defs>{wedge()}</defs><use href="#w"/>'),
    sheet("g > .w{fill:none}", f'<defs><g id="g">{wedge()}</g></defs><use href="#g"/>'),
    sheet(".u .w{fill:none}", f'<defs>{wedge()}</defs><use class="u" href="#w"/>'),
    sheet(
        ":root{fill:none} use{fill:red}", f'<defs>{wedge()}</defs><use href="#w"/><path d="M0 0"/>'
    )
    + "<style>svg>path{fill:red}</style>",
    sheet("svg{background:#9cf}", wedge('fill="#9cf"')),
    sheet("svg{background-color:#9cf}", wedge('fill="#fff"')),
]
TRANSFORMS = [
    *(
        wedge(f'transform="{transform}"')
        for transform in [
            "translate(30-5)",
            "translate (10,5),scale(1.2)",
            "rotate(20 40 20)",
            "skewX(20)skewY(10)",
            "matrix(1 0 .5 1 1e1 0)",
            "scale(0)",
            "translate(30px)",
            "rotate(20deg)",
            "translate(30) oops(1)",
            "Translate(30)",
            "translateX(30)",
            "rotate(20 40)",
            "translate(30,)",
            "translate(30),",
        ]
    ),
    *(
        wedge(f'transform="translate(20)" style="{style}"')
        for style in [
            "transform:none",
            "transform:translate(30,5)",
            "transform:rotate(20)",
            "transform:rotate(.05turn)",
            "transform:translate(10%,1em) scaleX(1.2)",
            "transform:translateY(3mm) skew(10deg,5deg)",
            "transform:scale3d(1.2,.8,1) rotateZ(.1rad)",
            "transform:scale(120%)",
            "-webkit-transform:translateX(5px)",
            "translate:5px 10px;rotate:10deg;scale:.8 1",
            "transform:rotate(90deg);transform-origin:center",
            "transform:rotate(90deg);transform-origin:center;transform-box:fill-box",
            "transform:rotateY(180deg);transform-origin:top right;transform-box:fill-box",
            "transform:scale(.8);transform-origin:bottom",
            "transform:scale(.8);transform-origin:50 9",
            "transform:translate(50%,20%);transform-box:fill-box",
            "font-size:5px;transform:translate(2em)",
        ]
    ),
    wedge('transform="rotate(90)" transform-origin="40 30"'),
    wedge('transform="rotate(90)" transform-origin="center" transform-box="fill-box"'),
    '<g style="transform:scale(-1,1);transform-origin:center;transform-box:fill-box">'
    f'{wedge()}<rect x="70" width="20" height="20" fill="none"/></g>',
]
SHAPES = [
    '<path d="M20 10h20v20zl-15 25h20z"/>',
    '<path d="m20 10h20v20zm30 0h20v20z"/>',
    '<path d="M020 010 60.0.1e2 20,40"/>',
    '<path d="M20 30a20 20 0 0140 0q-10 20-20 0t-20 0z"/>',
    '<path d="M20 10C60 0 70 20 60 30S30 50 20 40A0 0 0 0 0 15 20"/>',
    '<polyline points="20-0 60,10\n20 40"/>',
    '<rect x="20" y="10" width="-40" height="30"/>',
    f'<rect {BOX} ry="99"/>',
    f'<rect {BOX} rx="0" ry="15"/>',
    '<circle cx="50%" cy="2em" r="20%"/>',
    '<ellipse cx="50" cy="30" rx="20"/>',
    '<path d="M20 10h50v45h-50zM30 20h20v20h-20z" style="fill-rule:evenodd"/>',
]
STRUCTURES = [
    f'<switch><g requiredExtensions="x"/>{wedge()}<rect {BOX}/></switch>',
    f"<switch><title>a</title>{wedge()}</switch>",
    f"<switch><desc>a</desc>{wedge()}</switch>",
    f"<switch><defs/>{wedge()}</switch>",
    f'<switch><o:a xmlns:o="urn:other"/>{wedge()}</switch>',
    f'<switch><rect systemLanguage="zz" {BOX}/>{wedge()}</switch>',
    f'<switch><g display="none"/>{wedge()}</switch>',
    f'<switch><g requiredFeatures="x"/>{wedge()}</switch>',
    wedge('systemLanguage="zz"'),
    wedge('xmlns="urn:other"'),
    f'<o:rect xmlns:o="urn:other" {BOX}/>',
    f'<s:rect xmlns:s="http://www.w3.org/2000/svg" {BOX}/>',
    f"<unknown>{wedge()}</unknown><symbol>{wedge()}</symbol><marker>{wedge()}</marker>",
    f"<a>{wedge()}</a>",
    f'<defs>{wedge()}<rect id="w" {BOX}/></defs><use href="#w" x="9" transform="scale(1.2)"/>',
    f'<defs>{wedge()}</defs><use xmlns:l="http://www.w3.org/1999/xlink" href="#w" l:href="#no"/>',
    f'<g display="none">{wedge()}</g><use href="#w" fill="red"/>',
    f'<svg x="20" width="40" height="25">{wedge()}</svg>',
    f'<svg x="20" width="40" height="25" overflow="visible">{wedge()}</svg>',
    f'<svg width="80" height="30" viewBox="20 10 40 30" preserveAspectRatio="xMaxYMin">'
    f"{wedge()}</svg>",
    '<svg width="80" height="30" viewBox="20 10 40 30" preserveAspectRatio="xMinYMax slice">'
    f"{wedge()}</svg>",
    f'<svg width="80" height="30" viewBox="20 10 40 30" preserveAspectRatio="none">{wedge()}</svg>',
    '<svg width="60" height="40"><rect width="50%" height="50%"/></svg>',
    f'<svg transform="translate(20)">{wedge()}</svg>',
    f'<symbol id="s" viewBox="0 0 50 50">{wedge()}</symbol><use href="#s" width="50" height="50"/>',
    f'<symbol id="s">{wedge()}</symbol><use href="#s" x="10" width="40" height="50"/>',
    wedge('transform="translate(60)"'),
    wedge('filter="url(#gone)"'),
]
CLIPS = [
    clipped(LEFT),
    clipped(""),
    clipped(f"<g>{LEFT}</g>"),
    clipped(LEFT + '<rect width="100" height="18" fill="none" opacity="0"/>'),
    clipped(LEFT + '<rect width="100" height="18" visibility="hidden"/>'),
    clipped(LEFT, 'transform="translate(10)"'),
    clipped('<rect width=".5" height=".5"/>', 'clipPathUnits="objectBoundingBox"'),
    clipped(
        '<rect width=".5" height=".5"/>',
        'clipPathUnits="objectBoundingBox" transform="translate(9)"',
    ),
    clipped('<path d="M0 0H99V99H0ZM0 0H30V99H0Z"/>', 'clip-rule="evenodd"'),
    clipped('<use href="#r" x="5"/>') + '<defs><rect id="r" width="35" height="99"/></defs>',
    clipped(LEFT, 'clip-path="url(#d)"')
    + '<clipPath id="d"><rect width="99" height="25"/></clipPath>',
    clipped(LEFT, body=wedge('clip-path="url(#c)" transform="translate(20)"')),
    clipped(LEFT, body='<g clip-path="url(#c)">' + wedge('transform="translate(-9)"') + "</g>"),
    clipped(LEFT, body=f'<defs>{wedge()}</defs><use href="#w" x="9" clip-path="url(#c)"/>'),
    clipped(LEFT, body=f'<svg x="9" clip-path="url(#c)">{wedge()}</svg>'),
    clipped(LEFT, body=f'<svg viewBox="0 0 70 70" clip-path="url(#c)">{wedge()}</svg>'),
    clipped(wedge(), body='<rect width="100" height="100" clip-path="url(#c)"/>'),
    clipped(LEFT, 'display="none"'),
    '<g display="none">' + clipped(LEFT, body=" ") + "</g>" + wedge('clip-path="url(#c)"'),
    wedge('clip-path="url(#gone)"'),
    f'<rect {BOX} style="clip-path:polygon(0 0,100% 0,20px 100%)"/>',
    f'<rect {BOX} style="clip-path:polygon(evenodd,0 0,70% 0,0 70%) view-box"/>',
    masked(WHITE_LEFT),
    masked(LEFT),
    masked(LEFT, 'style="mask-type:alpha"'),
    masked('<rect width="99" height="99" fill="white"/>' + LEFT),
    masked('<rect width="99" height="99" fill="white"/>', 'width=".5"'),
    masked('<rect width=".4" height="1" fill="white"/>', 'maskContentUnits="objectBoundingBox"'),
    masked(WHITE_LEFT, 'maskUnits="userSpaceOnUse" y="20"'),
]
READ = [*PAINTS, *SHEETS, *TRANSFORMS, *SHAPES, *STRUCTURES, *CLIPS]

_FILTERED = wedge('filter="url(#f)"')
REFUSED = {
    "a filter": '<filter id="f"><feOffset dx="9"/></filter>' + _FILTERED,
    "<pattern>": f'<pattern id="p" width="1" height="1">{LEFT}</pattern>' + wedge('fill="url(#p)"'),
    "gradient that fades": graded('<stop/><stop offset="1" stop-opacity="0"/>'),
    "<image>": f'<image {BOX} href="data:image/png;base64,"/>',
    "<foreignObject>": f'<foreignObject {BOX}><p xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>',
    "text made of shapes": '<text x="20" y="40" font-size="30">◤</text>',
    "<marker>": f'<marker id="k" markerWidth="30" markerHeight="30">{LEFT}</marker>'
    '<path d="M50 30h1" marker-end="url(#k)"/>',
    "blend mode difference": styled("mix-blend-mode:difference"),
    "CSS clip-path": styled("clip-path:circle(9px)"),
    "as a clip path": clipped('<text y="40" font-size="50">W</text>'),
    "CSS mask": styled("mask-image:linear-gradient(#000,#0000)"),
    "calc": styled("transform:translate(calc(1px + 9px))"),
    "color-mix": styled("fill:color-mix(in srgb,#fff,#fff)"),
    "function rgb": styled("fill:rgb(from red r g b)"),
    'colour "Canvas"': styled("fill:Canvas"),
    '"vw"': styled("transform:translate(9vw)"),
    "matrix3d": styled("transform:matrix3d(1,0,0,0,0,1,0,0,0,0,1,0,9,9,0,1)"),
    "3D turn": styled("transform:rotateY(50deg)"),
    "offset-path": styled("offset-path:path('M9 9h9')"),
    "property all": styled("all:initial"),
    "property animation": sheet("@keyframes k{to{opacity:0}} .w{animation:k 0s forwards}"),
    "@media .*min-width": sheet("@media (min-width:300px){.w{fill:none}}"),
    "@supports": sheet("@supports (fill:red){.w{fill:none}}"),
    "@layer": sheet("@layer a{.w{fill:none}}"),
    "inside other rules": sheet("svg{.w{fill:none}}"),
    "selector": sheet(".w:unheard-of{fill:none}"),
    "style sheet in another file": sheet("@import url(more.css);"),
    "link to another file": '<use href="pieces.svg#a"/>',
    "<set>": f'<rect {BOX}><set attributeName="fill" to="none"/></rect>',
    "a script": "<script>document.querySelector('path').remove()</script>",
}
HARMLESS = [
    '<image width="100" height="100" href="template.png"/>',
    '<image x="90" width="2" height="2" href="logo.png"/>',
    '<text x="50" y="20">A flag</text>',
    f'<pattern id="p" width=".1" height=".1">{LEFT}</pattern>'
    '<rect width="100" height="100" fill="url(#p)"/>',
    f'<marker id="k">{LEFT}</marker>'
    '<path d="M50 30h40" stroke="red" stroke-width=".3" marker-end="url(#k)"/>',
    '<filter id="f"><feDropShadow stdDeviation="2"/></filter>'
    + FLAG.replace("/>", ' filter="url(#f)"/>'),
    '<g display="none">' + styled("fill:color-mix(in srgb,#fff,#000)") + "</g>",
    sheet("@import url(fonts.css); @media (min-width:9px){text{fill:red}}", " "),
    "<script/>",
]
