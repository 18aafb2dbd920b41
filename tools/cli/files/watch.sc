// A mission: the Dodo takes off, and the player has to bring it down before it lands.
MISSION_START
GOSUB watch                // if the player dies, the game returns from here
on_mission = 0
MISSION_HAS_FINISHED
MISSION_END

CONST_INT REWARD 5000

watch:
{
    LVAR_FLOAT x y z       // locals, 16 at most between a pair of braces
    SCRIPT_NAME watch
    on_mission = 1
    GIVE_WEAPON_TO_PLAYER player WEAPONTYPE_ROCKET 5
    PRINT_NOW WATCH_1 5000 1 // its text is in data/watch.fxt
    START_DRUG_RUN
    WHILE NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN
        IF HAS_DRUG_RUN_BEEN_COMPLETED
            PRINT_BIG M_FAIL 5000 1
            RETURN
        ENDIF
        FIND_DRUG_PLANE_COORDINATES x y z
        WAIT 250
    ENDWHILE
    ADD_SCORE player REWARD
    PRINT_WITH_NUMBER_BIG M_PASS REWARD 5000 1
    REGISTER_MISSION_PASSED WATCH
    RETURN
}
