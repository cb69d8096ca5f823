// The class page's style sheet.
#pragma once

extern const char html_style[];
