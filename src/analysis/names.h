// What people call the things that rows hold the ids of.
#pragma once

#include "analysis/report.h"
#include "model/model.h"

Cell name_cell(Model *model, Text text);

// Null for 0, which an optional column holds for "unknown".
Cell optional_cell(int64_t number);

// These are null where there is no such row, or it has no name.
Cell frame_number_cell(Model *model, Id frame);
Cell queue_name_cell(Model *model, Id queue);
Cell thread_name_cell(Model *model, Id thread);
Cell pipeline_name_cell(Model *model, Id pipeline);
Cell resource_name_cell(Model *model, Id resource);

// For sentences: the name, or failing that something like "image 12".
const char *pipeline_in_words(Arena *arena, Model *model, Id pipeline);
const char *resource_in_words(Arena *arena, Model *model, Id resource);

// The same as a cell, which is null for no pipeline.
Cell pipeline_words_cell(Report *report, Model *model, Id pipeline);

// Adds a word to a list such as "a, b", which is NULL while it is empty.
const char *join_words(Arena *arena, const char *list, const char *word);
