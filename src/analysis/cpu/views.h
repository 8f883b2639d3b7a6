// The views of what --cpu recorded, as part of the list in analysis/view.h.
#pragma once

#define CPU_VIEWS(VIEW) \
    VIEW(cpu)           \
    VIEW(flame)         \
    VIEW(thread_activity)
