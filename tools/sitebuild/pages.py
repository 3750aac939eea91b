"""The site's own few pages, which hold the app's. Every address in them starts with `./`."""

from collections.abc import Iterable, Sequence
from html import escape

from witchtable.core.limits import LONGEST_PLAYER_NAME
from witchtable.web.manifest import manifest

MANIFEST = manifest("Tabletop games about witches, which work offline.", "icons")

_CHARSET = '<meta charset="utf-8">'
_HEAD = """\
  <link rel="manifest" href="./manifest.webmanifest">
  <link rel="apple-touch-icon" href="./icons/192.png">
  <link rel="stylesheet" href="./{device}/outer.css">
"""
_SCRIPT = '<script type="module" src="./{device}/{name}"></script>'
_WAITING = """\
  <div id="waiting" hidden>
    <p><span role="status">{doing}</span> <small aria-hidden="true"></small></p>
    <progress aria-label="Getting ready" hidden></progress>
    <button type="button" hidden>Try again</button>
  </div>
"""
_BODY = (
    _WAITING
    + """\
  <div id="room" role="alert"></div>
  <p id="needs" hidden>Witchtable needs an https address and a recent browser, with WebAssembly,
    service workers and storage switched on. A private window may lack them.</p>
  <div id="trouble" hidden><p role="alert"></p><div class="row wrap"></div></div>
  <script src="./{device}/needs.js"></script>
"""
)
_OUTER = """\
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
  <meta name="color-scheme" content="dark light">
  <title>Witchtable</title>
  <link rel="icon" href="./{static}/art/logo.svg">
  <link rel="stylesheet" href="./{static}/base.css">
  <script src="./{static}/theme.js"></script>
  {script}
{head}</head>
<body class="opening">
  <img src="./{static}/art/logo.svg" alt="Witchtable" width="96" height="96">
{body}</body>
</html>
"""  # noqa: E501
_JOINING = """\
  <main class="stack" hidden>
    <h1>Join your friends</h1>
    <a class="button primary" hidden>Back to your last table</a>
    <form class="stack">
      <label><span>The six letters on the host's screen</span>
        <input id="code" maxlength="20" autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false" required></label>
      <label><span>Your name</span> <input id="name" maxlength="{longest}" autocomplete="nickname" pattern=".*\\S.*" required></label>
      <button class="primary">Ask to join</button>
      <button class="quiet" id="watch" formnovalidate>Just watch, or use as a TV</button>
    </form>
    <p role="alert"></p>
  </main>
  <noscript>Witchtable needs JavaScript to join a table.</noscript>
{waiting}  <p class="hint">{notice}<br><a href="./">Witchtable's home page</a></p>
"""  # noqa: E501
GUEST_FRAME = """\
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="content-security-policy" content="default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; form-action 'none'; base-uri 'none'">
  <meta name="referrer" content="no-referrer">
  <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
  <meta name="color-scheme" content="dark light">
  <script src="../inner.js"></script>
"""  # noqa: E501
"""A guest's outer page writes the rest of it. It can fetch nothing but the site's own files."""
_STOPPED = """\
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Witchtable</title>
  <link rel="stylesheet" href="./{static}/base.css">
  <script src="./{static}/theme.js"></script>
</head>
<body>
<main class="sheet">
  <h1>That could not be opened</h1>
  <p>Witchtable stopped while it was drawing this page. Your games are as you left them.</p>
  <p class="row"><a class="button primary" href="./">Go to the home page</a></p>
</main>
</body>
</html>
"""
_NOT_FOUND = r"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Witchtable</title>
<p>There is nothing at this address.</p>
<script>
  var parts = /^(.*)(\/(?:%s)(?:\/.+)?)$/.exec(location.pathname);
  if (parts) location.replace(location.origin + parts[1] + "/#" + parts[2] + location.search + location.hash);
</script>
"""  # noqa: E501


def policy(broker: str) -> str:
    reached = f"'self' {broker}".strip()
    return (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
        f"img-src 'self' data:; connect-src {reached}; frame-src 'self'; "
        "worker-src 'self'; font-src 'self'; manifest-src 'self'; form-action 'self'; "
        "base-uri 'none'"
    )


def _first_lines(device: str, policy: str, modules: Sequence[str]) -> str:
    """The first of the modules is the page's script."""
    early = (f'<link rel="modulepreload" href="./{device}/{name}">' for name in modules[1:])
    meta = f'<meta http-equiv="content-security-policy" content="{policy}">'
    return "\n  ".join([meta, _SCRIPT.format(device=device, name=modules[0]), *early])


def first_visit(home: str, device: str, policy: str, modules: Sequence[str]) -> str:
    """The app's own home page, which is the outer page as well. Its script must be the first."""
    first = f"{_CHARSET}\n  {_first_lines(device, policy, modules)}"
    body = _BODY.format(device=device, doing="Fetching the games, only this once.")
    page = home.replace(_CHARSET, first).replace("</body>", f"{body}</body>")
    return page.replace("</head>", f"{_HEAD.format(device=device)}</head>")


def outer(static: str, device: str, policy: str, modules: Sequence[str]) -> str:
    body = _BODY.format(device=device, doing="Lighting the candle…")
    head, script = _HEAD.format(device=device), _first_lines(device, policy, modules)
    return _OUTER.format(static=static, script=script, head=head, body=body)


def joining(static: str, device: str, policy: str, modules: Sequence[str], notice: str) -> str:
    """A room's guest's outer page, which is one folder down."""
    waiting = _WAITING.format(doing="")
    body = _JOINING.format(waiting=waiting, notice=escape(notice), longest=LONGEST_PLAYER_NAME)
    head = f'  <link rel="stylesheet" href="./{device}/outer.css">\n'
    script = _first_lines(device, policy, modules)
    page = _OUTER.format(static=static, script=script, head=head, body=body)
    return page.replace('="./', '="../').replace('"opening"', '"opening joining-room"')


def stopped(static: str) -> str:
    """For a page that the app has twice stopped in the middle of."""
    return _STOPPED.format(static=static)


def not_found(routes: Iterable[str]) -> str:
    """Many hosts show 404.html for a page of the app, which is no file. It goes by way of home."""
    return _NOT_FOUND % "|".join(filter(None, routes))


def unexpected(device: str) -> str:
    """For a frame that goes somewhere by itself. It only tells the outer page so."""
    return f'<!doctype html><html data-unexpected><script src="./{device}/inner.js"></script>'
