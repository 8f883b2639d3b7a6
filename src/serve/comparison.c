#include "serve/comparison.h"

#include "analysis/compare/compare.h"

// The base's desk is always taken second, so no two requests wait for each other.
bool fill_comparison(Exchange *exchange, Report *report) {
    Desk *base = &exchange->site->base;
    if (!base->model || exchange->model == base->model) {
        error_set_cause(&exchange->error, "there is no other run to compare this one with.");
        return suggest(&exchange->error, "Open two with: strobo view BASE NEW");
    }

    Comparison comparison = {
        .base = {&base->model, 1}, .new = {&exchange->model, 1}, .arguments = &exchange->arguments};
    Verdict verdict;
    site_take_base_desk(exchange->site);
    bool compared = compare_runs(&comparison, report, &verdict, &exchange->error);
    site_leave_desk(base);
    return compared;
}
