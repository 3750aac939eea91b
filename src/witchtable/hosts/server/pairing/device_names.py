"""What to call a device in its person's list."""

# In each, one that others pretend to be comes after them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "CriOS/": "Chrome",
    "Chrome/": "Chrome",
    "Safari/": "Safari",
    "Mozilla/": "A browser",
}
_SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "a Chromebook",
    "Macintosh": "a Mac or iPad",  # an iPad says that it is a Mac
    "Linux": "Linux",
}


def device_name(user_agent: str) -> str:
    """
    >>> device_name("Mozilla/5.0 (Linux; Android 10; K) Chrome/120.0 Mobile Safari/537.36")
    'Chrome on Android'
    >>> device_name("curl/8.5")
    'A program'
    """
    browser = next((name for sign, name in _BROWSERS.items() if sign in user_agent), "A program")
    system = next((name for sign, name in _SYSTEMS.items() if sign in user_agent), None)
    return f"{browser} on {system}" if system else browser
