/* dodo debug. The script runs as it would under dodo run, and the prompt runs inside a listener. */
#ifndef DODO_DEBUGGER_DEBUGGER_H
#define DODO_DEBUGGER_DEBUGGER_H

#include "tools/runner/session.h"

/* An observer that debugs a session, with commands from stdin. A program can have only one. */
session_observer *debugger_observer(void);

#endif
