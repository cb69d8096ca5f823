// A screen whose top and bottom stay in view while the text between them scrolls.
#pragma once

#include "report/page.h"

typedef struct {
    guint first;  // the first line of the body that is shown
    guint height; // of the body's window at the last drawing; 0 when all of it fitted
} Scroll;

// Adds as much of the three as the page's terminal holds. What does not fit of `top` scrolls too.
void page_add_scrolled(Page *page, Scroll *scroll, const Page *top, const Page *body,
                       const Page *bottom);
// False for a key that does not scroll.
bool scroll_by_key(Scroll *scroll, int key);
