#include "analysis/training/job.h"

#include "base/parse.h"
#include "wire/training.h"

int64_t rank_of(Model *model, Id process) {
    int64_t rank = MISSING;
    Text key = model_find_text(model, RANK_KEY);
    each_row (PropertyRow, property, model) {
        if (property->object == process && property->key == key && property->value) {
            parse_count(model_text(model, property->value), &rank);
        }
    }
    return rank;
}

Map communicating_pipelines(Model *model) {
    Map pipelines = {0};
    Text key = model_find_text(model, ROLE_KEY);
    Text role = model_find_text(model, KIND_COMMUNICATION);
    each_row (PropertyRow, property, model) {
        if (property->key == key && property->value == role) {
            map_put(&pipelines, (uint64_t)property->object, true);
        }
    }
    return pipelines;
}
