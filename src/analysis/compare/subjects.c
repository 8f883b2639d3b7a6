#include "analysis/compare/subjects.h"

#include "base/hash.h"

size_t subjects_find(Subjects *subjects, SubjectKind kind, const char *name) {
    uint64_t key = hash_add(kind, name, strlen(name));
    if (!map_get(&subjects->places, key)) {
        Subject subject = {.kind = kind, .name = arena_copy(subjects->arena, name, strlen(name))};
        array_add(&subjects->list, subject);
        map_put(&subjects->places, key, subjects->list.count);
    }
    return map_get(&subjects->places, key) - 1;
}

void subjects_record(Subjects *subjects, size_t place, SideIndex side, Measurement measurement) {
    array_add(&subjects->list.items[place].sides[side], measurement);
}

void subjects_watch(Subjects *subjects, size_t place, SideIndex side, const Values *values) {
    const Subject *subject = &subjects->list.items[place];
    Watched *watched = &subjects->watched;
    if (watched->name && watched->kind == subject->kind &&
        strcmp(watched->name, subject->name) == 0) {
        array_each (value, values) {
            array_add(&watched->sides[side], *value);
        }
    }
}

void subjects_free(Subjects *subjects) {
    array_free(&subjects->watched.sides[BASE]);
    array_free(&subjects->watched.sides[NEW]);
    array_each (subject, &subjects->list) {
        array_free(&subject->sides[BASE]);
        array_free(&subject->sides[NEW]);
    }
    array_free(&subjects->list);
    map_free(&subjects->places);
}
