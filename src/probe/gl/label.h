// The program's debug groups and object labels. A negative length means terminated text.
// For the thread on which the context is current.
#pragma once

#include "probe/gl/context.h"

void push_group(Context *context, const char *text, GLsizei length);
void pop_group(Context *context);

void label_object(Context *context, GLenum kind, GLuint name, const char *text, GLsizei length);
