#include "inspector/checks/convergence.h"

#include "inspector/checks/report.h"
#include "inspector/checks/undefined.h"
#include "inspector/machine/collectives.h"
#include "inspector/machine/schedule.h"

// The emulation of warp calls with barriers has room for this many.
enum { LARGEST_EMULATED_GROUP = 1024 };

// The first work-item that waits, whom the others are compared with.
typedef struct {
    guint32 block;
    const Op *op;
    const Collective *collective;
    const Warp *warp;
    unsigned lane;
} Meeting;

static const Register *input_in(const Machine *machine, const Warp *warp, const Op *op,
                                unsigned index)
{
    Machine view; // only its frames are read
    view.frames[0] = machine->frames[0];
    view.frames[OPERAND_KEPT] = warp->frame;
    return input_of(&view, op, index);
}

// The lanes of `warp` whose inputs from `first` to before `end` are the same as the meeting's.
static Lanes agreeing_lanes(const Machine *machine, const Meeting *meeting, const Warp *warp,
                            unsigned first, unsigned end)
{
    Lanes differing = 0;
    for (unsigned i = first; i < end; i++) {
        if (!(meeting->op->operands[meeting->op->results + i] & OPERAND_KEPT))
            continue;
        const guint64 wanted = input_in(machine, meeting->warp, meeting->op, i)->u64[meeting->lane];
        const Register *own = input_in(machine, warp, meeting->op, i);
        EVERY_LANE (lane)
            differing |= lane_bits[lane] & -(guint32)(own->u64[lane] != wanted);
    }
    return ~differing;
}

static Lanes arrived_lanes(const Machine *machine, const Meeting *meeting, const Warp *warp)
{
    Lanes lanes = 0;
    for (guint32 i = 0; i < warp->path_count; i++)
        lanes |= warp->paths[i].block == meeting->block ? warp->paths[i].lanes : 0;
    const unsigned inputs = meeting->op->inputs;
    return lanes & agreeing_lanes(machine, meeting, warp, 0, meeting->collective->agreeing) &
           agreeing_lanes(machine, meeting, warp, inputs - meeting->collective->rounds, inputs);
}

// The `return` that kept a work-item from the barrier, or NULL if it just passed the barrier by.
static LLVMValueRef early_return(LLVMValueRef left_at, LLVMValueRef barrier)
{
    return line_of(left_at) && !LLVMIsAReturnInst(left_at) && !is_in_helper(left_at) &&
                   line_of(left_at) < line_in_kernel(barrier)
               ? left_at
               : NULL;
}

// Sets `*place` to where the absent work-item is, or NULL.
static char *describe_absence(const Machine *machine, const Meeting *meeting, const Warp *warp,
                              unsigned lane, LLVMValueRef *place)
{
    const Path *path = warp_path(warp, lane);
    LLVMValueRef site = meeting->op->site;
    *place =
        path ? block_at(machine, path->block)->end.site : early_return(warp->left_at[lane], site);
    if (!path)
        return *place ? g_strdup_printf("left the kernel on line %u", line_of(*place))
                      : g_strdup("ended without reaching it");
    if (*place != site)
        return line_of(*place) == line_of(site) && is_in_helper(*place)
                   ? g_strdup_printf("comes from the call on line %u, and they from line %u",
                                     line_in_kernel(*place), line_in_kernel(site))
                   : g_strdup_printf("waits at the one on line %u", line_of(*place));
    if (agreeing_lanes(machine, meeting, warp, 0, meeting->collective->agreeing) >> lane & 1)
        return g_strdup("comes to it in another round of the loop");
    return g_strdup(meeting->collective->kind == COLLECTIVE_BARRIER ? "gives it other fence flags"
                                                                    : "gives it other arguments");
}

static void report_divergence(Machine *machine, const Meeting *meeting, const Warp *warp,
                              guint32 arrived)
{
    const unsigned lane = first_lane(warp->present & ~arrived_lanes(machine, meeting, warp));
    const CollectiveKind kind = meeting->collective->kind;
    LLVMValueRef place = NULL;
    g_autofree char *who = describe_item(machine, item_identity(machine, warp->first + lane));
    g_autofree char *instead = describe_absence(machine, meeting, warp, lane, &place);
    machine->subject = (Subject){2, item_identity(machine, warp->first + lane),
                                 item_identity(machine, meeting->warp->first + meeting->lane)};
    report(
        machine, VERDICT_DIVERGENCE, meeting->op->site, place,
        kind == COLLECTIVE_BARRIER
            ? "Every work-item of a group must reach the same barrier, equally often. Move it out "
              "of the branch or loop, and do not return before it."
            : "All work-items of a group must make the same call, with the same arguments.",
        "Only %u of the group's %u work-items reach this %s; %s %s.", arrived,
        machine->launch.item_count,
        kind == COLLECTIVE_BARRIER ? "barrier"
        : kind == COLLECTIVE_COPY  ? "async copy"
                                   : "call",
        who, instead);
    machine->stopped = true;
}

const Op *convergence_check_group(Machine *machine)
{
    const Warp *warps = machine->group->warps, *end = warps + machine->launch.warp_count;
    Meeting meeting = {0};
    for (const Warp *warp = end; warp-- > warps;) {
        machine->facts->lockstep &= warp->meetings == warps->meetings;
        meeting.warp = warp->path_count ? warp : meeting.warp;
    }
    if (!meeting.warp)
        return NULL;
    meeting.lane = first_lane(warp_lanes(meeting.warp, PATH_AT_COLLECTIVE));
    meeting.block = warp_path(meeting.warp, meeting.lane)->block;
    meeting.op = &block_at(machine, meeting.block)->end;
    meeting.collective = meeting.op->detail;
    const Warp *incomplete = NULL;
    guint32 arrived = 0;
    for (const Warp *warp = end; warp-- > warps;) {
        const Lanes lanes = arrived_lanes(machine, &meeting, warp);
        arrived += (guint32)__builtin_popcount(lanes);
        incomplete = lanes != warp->present ? warp : incomplete;
        for (unsigned i = 0; i < meeting.collective->agreeing; i++)
            undefined_require(machine, input_in(machine, warp, meeting.op, i), lanes,
                              meeting.op->site,
                              "a call of the whole work-group depends on that value");
    }
    if (incomplete)
        report_divergence(machine, &meeting, incomplete, arrived);
    return incomplete ? NULL : meeting.op;
}

void convergence_end_group(Machine *machine)
{
    const GArray *copies = machine->group->order->copies;
    if (copies->len > 0)
        report(machine, VERDICT_RACE, g_array_index(copies, PendingCopy, 0).site, NULL,
               "Call wait_group_events before using its data, and before returning.",
               "An async copy is never waited for.");
}

bool convergence_check_warp_call(Machine *machine, const Op *call)
{
    Warp *warp = machine->warp;
    warp->meetings = hash_mix(warp->meetings, GPOINTER_TO_SIZE(call));
    if (machine->facts->lockstep)
        machine->facts->lockstep = machine->lanes == warp->present && !is_in_helper(call->site) &&
                                   machine->launch.item_count <= LARGEST_EMULATED_GROUP;
    for (unsigned i = 0; i < call->inputs; i += i == 0 ? 2 : 1) // all but the value
        undefined_require(machine, input_of(machine, call, i), machine->lanes, call->site,
                          "a warp call depends on that value");
    const Register *mask = input_of(machine, call, 0);
    Lanes outside = 0;
    EVERY_LANE (lane)
        outside |= lane_bits[lane] & ~mask->u32[lane];
    outside &= machine->lanes;
    if (!outside)
        return true;
    const unsigned lane = first_lane(outside);
    g_autofree char *who = describe_lane(machine, lane);
    report_about_lane(machine, lane);
    if (!(mask->undefined >> lane & 1))
        report(machine, VERDICT_DIVERGENCE, call->site, NULL,
               "Only the lanes of the mask may make the call.",
               "%s is lane %u, but its mask 0x%08x leaves it out.", who, lane, mask->u32[lane]);
    machine->stopped = true;
    return false;
}

void convergence_report_mask(Machine *machine, unsigned caller, unsigned absent)
{
    const Path *elsewhere = warp_path(machine->warp, absent);
    const Op *call = &block_at(machine, warp_path(machine->warp, caller)->block)->end;
    const Op *other = &block_at(machine, elsewhere->block)->end;
    g_autofree char *who = describe_lane(machine, caller);
    g_autofree char *instead =
        elsewhere->state == PATH_AT_COLLECTIVE
            ? g_strdup("a barrier")
            : g_strdup_printf("%s with mask 0x%08x", (const char *)other->detail,
                              input_of(machine, other, 0)->u32[absent]);
    const guint32 first = item_identity(machine, machine->warp->first);
    machine->subject = (Subject){2, first + caller, first + absent};
    report(machine, VERDICT_DIVERGENCE, call->site, other->site,
           "The mask must name just the lanes that make this call. Take it from a ballot of the "
           "branch's condition, before the branch.",
           "%s calls %s with mask 0x%08x, but lane %u of that mask waits at %s (line %u).", who,
           (const char *)call->detail, input_of(machine, call, 0)->u32[caller], absent, instead,
           line_of(other->site));
    machine->stopped = true;
}

guint8 convergence_absent_source(Machine *machine, LLVMValueRef site, unsigned lane,
                                 unsigned source)
{
    char what[80];
    g_snprintf(what, sizeof what, "shuffles from lane %u, which does not take part in the call",
               source);
    return undefined_origin(
        machine, site, lane, VERDICT_UNINITIALIZED,
        &(Cause){what, "Keep every lane in the call with a neutral value, or ignore this result."});
}
