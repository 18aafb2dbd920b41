// The main script. `dodo run main.sc` runs it, and `dodo compile main.sc -o main.scm` builds it.
// The files that it names lie in the folder "main".
VAR_INT player on_mission          // globals, which every file sees
CREATE_PLAYER 0 0.0 0.0 10.0 player
DECLARE_MISSION_FLAG on_mission
LOAD_AND_LAUNCH_MISSION watch.sc
TERMINATE_THIS_SCRIPT
