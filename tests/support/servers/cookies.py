"""Reading the cookies that an answer sets."""

from http.cookies import SimpleCookie

LONGEST = str(400 * 86_400)


def cookies_in(response):
    jar = SimpleCookie()
    for line in response.headers.get_list("set-cookie"):
        jar.load(line)
    return jar
