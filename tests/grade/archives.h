// Archives that no command-line tool would write, or that need none to be installed.
#pragma once

// `members` has a name and its text for each, and ends in NULL. The names are written byte for
// byte, and one that ends in a slash is a folder. The path's ending picks the format.
void put_archive(const char *path, const char *const *members);
#define PUT_ARCHIVE(path, ...) put_archive(path, (const char *const[]){__VA_ARGS__, NULL})
