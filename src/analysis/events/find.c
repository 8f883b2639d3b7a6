#include "analysis/events/find.h"

#include "model/cursor.h"

bool find_event(Model *model, Id id, EventRow *found) {
    each_scanned (EventRow, event, model, &(Scan){.ids = range_of(id, id), .kinds = UINT32_MAX}) {
        *found = *event;
        return true;
    }
    return false;
}

bool find_call(Model *model, Id id, CallRow *found) {
    each_scanned (CallRow, call, model, &(Scan){.ids = range_of(id, id)}) {
        *found = *call;
        return true;
    }
    return false;
}

Cell delay_cell(const CallRow *call, const EventRow *event) {
    bool timed = call->start_ns != MISSING && event->start_ns != MISSING;
    return integer_cell(timed ? add_clamped(event->start_ns, -call->start_ns) : MISSING);
}
