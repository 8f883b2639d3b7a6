// Reports as GitHub's Markdown, for a pull request. Safe from any thread.
#pragma once

#include "analysis/report.h"

#include <stdio.h>

// Shows what text shows. Users' text becomes no markup, link or mention.
void render_markdown(FILE *output, const Report *report);
