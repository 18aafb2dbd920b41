---@meta dodo

---Runs GTA mission scripts without the game.
---@class dodo
---@field version string
---@field data_given boolean The command was given `--data`.
local dodo = {}

---@alias dodo.Edition "gta3"|"vc"|"sa"|"III"|"Vice City"|"San Andreas"
---@alias dodo.Flight "drug_run"|"drop_off"|"flight3"|"flight4"|"flight3.dat"|"flight4.dat"
---@alias dodo.Skill integer|"poor"|"gangster"|"hitman"|"cop"
---@alias dodo.Kind "airtrain"|"dodo"|"maverick"|dodo.Flight|"Airtrain"|"DeadDodo"|"Police Maverick"

---Z is up.
---@class dodo.Vector
---@field x number
---@field y number
---@field z number

---@alias dodo.Point dodo.Vector|dodo.Entity|number[]

---@class dodo.Options
---@field game? dodo.Edition Default "gta3", or the game of the first script loaded.
---@field data? string|string[] Game or mod folders; the first match wins. Default "@sample".
---@field files? table<string, string> Contents by file name, ahead of `data`.
---@field defines? string|string[] The names that `#ifdef` finds in a .sc file.
---@field strict? boolean Data that the real game would misread is an error.
---@field frame_ms? integer 1 to 60. Default 33.
---@field ground? number|false|fun(x: number, y: number): number? Under GTA III's flight.dat. Default 10.
---@field camera? dodo.Point|false Aircraft far from it move only every 8th frame.
---@field destroyable_airtrain? boolean Rockets hit Airtrains.
---@field wiki_coordinates? boolean Swaps the numbers 035A and 03A6; names keep their meaning.
---@field opcodes? string|string[] Signatures of plug-ins' opcodes, as for `game:declare`.
---@field unknown_opcodes? "error"|"skip" What an opcode with no handler does.
---@field max_instructions? integer A bytecode thread's budget for one turn.
---@field seed? integer First state of the random generator. Default 1.
---@field cutscenes? "skip"|"play" Whether a cutscene's time runs. Default "skip".
---@field enemy_fire? "miss"|"hit" What an ordered attack does to the player and his vehicle. Default "miss".

---@class dodo.MissionOptions: dodo.Options
---@field fail_on_warning? boolean The mission fails if it ends with any diagnostic.
---@field skip? boolean|string The mission does not run; a text is the reason.
---@field golden? string A file that pins the mission's trace.
---@field timeout_ms? integer The game time that it may take. Default 12 hours.
---@field max_lua_steps? integer The Lua instructions that it may take while no time passes. Default 500 million.

---@class dodo.Diagnostic
---@field file string
---@field line integer 0 for the file as a whole.
---@field offset? integer In its script, for a mistake that bytecode has made.
---@field severity "error"|"warning"
---@field rule string
---@field message string
---@field column? integer
---@field source? string The text of that line.
---@field opcode? integer The id of the opcode that it is about.
---@field reason? string Which case of its rule it is.
---@field script? string The name of the mission or script that it is in.
---@field subject? string What it is about, such as a variable's name.

---@class dodo.Aircraft: dodo.Vector
---@field kind dodo.Kind
---@field index integer
---@field forward dodo.Vector Of length 1.
---@field hit boolean A rocket has hit it, and its countdown is running.

---@class dodo.Rocket
---@field from dodo.Point
---@field at? dodo.Point
---@field direction? dodo.Point In place of `at`; of any length but zero.

---A row of weapon.dat. It has only the fields that its game and kind of row have.
---@class dodo.Weapon
---@field name string
---@field type? integer Absent if the game does not know the weapon.
---@field fire_type string
---@field range number
---@field target_range number
---@field firing_rate integer
---@field effective_firing_rate integer
---@field reload_ms integer
---@field clip integer
---@field damage integer
---@field speed number
---@field radius number
---@field lifespan number
---@field spread number
---@field offset_x number
---@field offset_y number
---@field offset_z number
---@field anim string
---@field anim2 string
---@field anim_group string
---@field anim_loop_start number
---@field anim_loop_end number
---@field anim_fire number
---@field anim2_loop_start number
---@field anim2_loop_end number
---@field anim2_fire number
---@field anim_breakout number
---@field model integer
---@field model2 integer
---@field model_name? string Present if an .ide file has the model.
---@field flags integer
---@field flag_names string[]
---@field slot integer
---@field slot_name string
---@field base_combo string
---@field num_combos integer
---@field skill integer
---@field required_skill integer
---@field accuracy number
---@field move_speed number

---A San Andreas aim row.
---@class dodo.AimRow
---@field anim_group string
---@field aim_x number
---@field aim_z number
---@field duck_x number
---@field duck_z number
---@field reload_a integer
---@field reload_b integer
---@field crouch_reload_a integer
---@field crouch_reload_b integer

---@class dodo.Weapons
---@field [integer] dodo.Weapon
---@field [string] dodo.Weapon By its name, in any letter case, at skill 1.
---@field game dodo.Edition
---@field aim dodo.AimRow[]

---@class dodo.Event
---@field event string
---@field time integer
---@field frame integer

---@class dodo.AircraftEvent: dodo.Event, dodo.Vector
---@field kind dodo.Kind
---@field index integer

---@class dodo.SpawnEvent: dodo.Event
---@field kind dodo.Kind
---@field index integer

---@class dodo.RocketEvent: dodo.Event, dodo.Vector
---@field direction dodo.Vector

---@class dodo.PackageEvent: dodo.Event, dodo.Vector
---@field handle integer

---@class dodo.TextEvent: dodo.Event
---@field key string
---@field inner? string A second key, shown inside the first.
---@field style "big"|"small"|"help"|"passed"
---@field duration integer
---@field text? string As a player reads it, if the data has an american.gxt or a .fxt file with the key.
---@field numbers integer[]

---@class dodo.DeathCheckEvent: dodo.Event
---@field thread? string

---@class dodo.EntityEvent: dodo.Event, dodo.Vector
---@field entity dodo.Entity It may have gone since.
---@field kind dodo.EntityKind
---@field handle integer
---@field model? integer Absent for a blip.
---@field weapon? integer The type that was fired, that killed it, or that was collected.
---@field by? dodo.Entity Who killed or collected it.
---@field target? dodo.Entity Of a shot.
---@field cause? string Of a removal, in words.

---@class dodo.OpcodeEvent: dodo.Event
---@field name string In upper case.
---@field id integer Without the NOT bit.
---@field negated boolean
---@field operands (number|string)[] Inputs and outputs, as they are after it has run.
---@field result? boolean Of a condition, after NOT.
---@field thread? string Absent outside a thread.
---@field offset? integer In its file, for bytecode.
---@field file? string Its source, if that is known.
---@field line? integer

---@class dodo.ThreadState
---@field name string "lua" for a Lua thread.
---@field offset? integer Of its next instruction; absent for a Lua thread.
---@field file? string Its source, if that is known.
---@field line? integer Of that instruction, in its source.
---@field flag boolean
---@field locals integer[] `0@` is the first.
---@field wake integer

---@class dodo.Thread
---@field done boolean It has returned or been stopped.
local Thread = {}

---Ends the thread, and closes its `<close>` variables.
function Thread:stop() end

---@alias dodo.EntityKind "char"|"car"|"object"|"pickup"|"blip"
---@alias dodo.EntityEventName "created"|"removed"|"died"|"collected"|"shot"

---Something on the stage. Its fields are live and read-only. Once it has gone, only `kind`,
---`handle`, `exists` and `dead` have values. A move that the game would not allow gives nil and the reason.
---@class dodo.Entity: dodo.Vector
---@field kind dodo.EntityKind
---@field handle integer What scripts call it.
---@field exists boolean
---@field dead boolean A corpse, a wreck, a collected pickup that will come back, or gone.
---@field model? integer Absent for a blip.
---@field heading number Degrees anticlockwise from north.
---@field health number
---@field armour number
---@field burning boolean
---@field car? dodo.Entity The one that a char sits in.
---@field money? integer The player's.
---@field wanted? integer The player's wanted level.
local Entity = {}

---Puts it exactly there, at once, with its vehicle or occupants.
---@param point dodo.Point
---@return true
function Entity:place(point) end

---Travels in a straight line, and waits until the frame of arrival is over.
---@param point dodo.Point
---@param speed? number Units a second. Default 4.5, or 20 in a vehicle.
---@return true? arrived
---@return string? reason
function Entity:go_to(point, speed) end

---Seats a char at once, with his followers. The player takes the wheel.
---@param car dodo.Entity
---@return true? done
---@return string? reason
function Entity:enter(car) end

---Puts a char beside his vehicle at once, with his followers.
---@return true? done
---@return string? reason
function Entity:leave() end

---A car from the street appears where the player stands, with him driving.
---@param model? integer|string|string Default the game's first vehicle.
---@return dodo.Entity car
function Entity:take_car(model) end

---A passer-by or a car of this model appears 5 ahead of the player. No script owns it.
---@param model integer|string
---@return dodo.Entity
function Entity:summon(model) end

---The player has brought this weapon with him, and holds it.
---@param weapon integer|string A type, or a name such as "uzi".
---@param rounds? integer Default what a shop sells.
---@return true? done
---@return string? reason
function Entity:arm(weapon, rounds) end

---Hurts a char, armour first, or a car, which burns when it is low. No multiplier or proof applies.
---@param amount number
---@return true? done
---@return string? reason
function Entity:damage(amount) end

---Kills a char, wastes the player, or blows up a car.
---@return true? done
---@return string? reason
function Entity:kill() end

---The player is busted, and restarts at a police station.
---@return true? done
---@return string? reason
function Entity:arrest() end

---Waits until a char's chosen weapon is in hand and ready, and fires once.
---@param target dodo.Entity|dodo.Aircraft|dodo.Point
---@return true? fired
---@return string? reason Nothing has been spent.
function Entity:shoot(target) end

---Closes in on a char or a car, and shoots until it is dead.
---@param target dodo.Entity
---@return true? done
---@return string? reason
function Entity:attack(target) end

---@class dodo.Game
---@field op dodo.Opcodes Every opcode as a function, by name or number.
---@field frame integer Read-only. A new game stands in frame 1.
---@field time integer Read-only: `frame * frame_ms`.
local Game = {}

---Completes frames. An error inside a thread.
---@param frames? integer Default 1.
function Game:step(frames) end

---Lets at least one frame pass. Steps the game, or yields inside a thread.
---@param ms number
function Game:wait(ms) end

---Polls now, and then once a frame.
---@param condition fun(): ...
---@param timeout_ms? number Without it, 12 hours in vain are an error.
---@return boolean met False at the timeout.
function Game:wait_until(condition, timeout_ms) end

---As `wait_until`, but the timeout is an error.
---@param ms number
---@param condition fun(): ...
---@param what? string
---@return integer ms How long it took.
function Game:assert_within(ms, condition, what) end

---Steps until a frame in which a script runs an instruction that starts with these words.
---@param instruction string As `dodo disasm` spells it, without NOT: "IS_CAR_DEAD $van".
---@param timeout_ms? number Default 1 hour. The timeout is an error.
---@return true? ran Nil if the mission ends first.
---@return string? reason
function Game:wait_for(instruction, timeout_ms) end

---Starts a function as a script thread.
---@param fn function
---@param ... any Its arguments.
---@return dodo.Thread
function Game:start(fn, ...) end

---Steps until no thread is left.
---@param timeout_ms? number Without it, 12 hours in vain are an error.
---@return boolean finished False at the timeout.
function Game:join(timeout_ms) end

---The live threads, in running order.
---@return dodo.ThreadState[]
function Game:threads() end

---@param kind dodo.Flight
---@return "idle"|"flying"|"landed"|"shot_down"
function Game:flight(kind) end

---One aircraft, or with no arguments the list of all.
---@param kind dodo.Kind
---@param index? integer Default 1.
---@return dodo.Aircraft?
---@return string? reason
---@overload fun(self: dodo.Game): dodo.Aircraft[]
function Game:aircraft(kind, index) end

---The nodes of a path, raised to the ground as the game flies them.
---@class dodo.Route
---@field [integer] {x: number, y: number, z: number, distance: number}
---@field length number On the map, as each node's distance from the start is.
---@field period integer The ms that the whole path takes.
---@field closed boolean The last node leads back to the first.

---@param kind dodo.Kind
---@return dodo.Route?
---@return string? reason
function Game:route(kind) end

---@param rocket dodo.Rocket
---@return true? fired Nil if all 32 slots are taken.
---@return string? reason
function Game:fire_rocket(rocket) end

---@return dodo.Vector[]
function Game:rockets() end

---Finds a direction in which a rocket fired now hits.
---@param kind dodo.Kind
---@param from dodo.Point
---@param index? integer Default 1.
---@return dodo.Vector? direction
---@return integer|string ms The time until the hit, or the reason that there is none.
function Game:aim(kind, from, index) end

---When a rocket from this spot brings the Dodo down, in ms after its start.
---@param kind dodo.Flight
---@param from dodo.Point
---@return {first: integer, last: integer}[]
function Game:firing_windows(kind, from) end

---Vice City's Dodos and Mavericks appear only while the player flies.
---@param flying boolean
function Game:set_player_flying(flying) end

---Sets off the death check of mission threads.
function Game:kill_player() end

---The player's char. In a new game he stands at 0, 0, 0.
---@return dodo.Entity
function Game:player() end

---@param kind dodo.EntityKind
---@param handle integer
---@return dodo.Entity? entity
---@return string? reason What became of it, if the handle is stale.
---@overload fun(self: dodo.Game, variable: string): dodo.Entity?, string?
function Game:entity(kind, handle) end

---Those that exist, oldest first.
---@param kind? dodo.EntityKind
---@return dodo.Entity[]
function Game:entities(kind) end

---That of the last mission started.
---@return "passed"|"failed"|nil
function Game:outcome() end

---@param weapon string|integer A name in any letter case, or a type.
---@param skill? dodo.Skill 0 to 3. Default 1.
---@return dodo.Weapon?
---@return string? reason
function Game:weapon(weapon, skill) end

---All the rows of the game's weapon.dat.
---@return dodo.Weapons
function Game:weapons() end

---The weapons that the player owns, by type. The total includes the clip.
---@return {type: integer, total: integer, clip: integer, current: boolean}[]
function Game:inventory() end

---Loads a .scm, .cs or .sasm script, and starts its first thread or one of its missions.
---@param script string|{source: string, name: string?}|{bytes: string, name: string?}
---@param options? {mission: (string|integer)?, boot: boolean?} `boot` first runs the main script's set-up.
function Game:load(script, options) end

---@param variable string|integer A name or a byte offset.
---@param type? "int"|"float" Default "int", unless the source declares a float.
---@return number
function Game:global(variable, type) end

---A new name makes a new global. A Lua float is stored as a 32-bit float.
---@param variable string|integer
---@param value number|boolean|dodo.Entity
function Game:set_global(variable, value) end

---Makes a plug-in's opcode known, before any script is loaded.
---@param signature string An id, a name and operands: "0C50 GET_FOG condition x:float >metres:float".
function Game:declare(signature) end

---Supplies or overrides an opcode. The handler takes and returns what `game.op` does.
---@param opcode string|integer
---@param handler function
function Game:define(opcode, handler) end

---From now on an outside or memory opcode gives these results. The newest assumption that fits wins.
---@param opcode string|integer
---@param inputs (number|string|boolean|dodo.Entity)[]? The inputs for which it holds, or nil for any.
---@param ... boolean|number|string|dodo.Entity What `game.op` would return: a condition's result, and then the outputs.
function Game:assume(opcode, inputs, ...) end

---How often each outside opcode has been asked, by its name.
---@return table<string, integer>
function Game:asked() end

---@param event "hit"|"shot_down"|"landed"
---@param handler fun(event: dodo.AircraftEvent)
---@overload fun(self: dodo.Game, event: "spawn", handler: fun(event: dodo.SpawnEvent))
---@overload fun(self: dodo.Game, event: "rocket", handler: fun(event: dodo.RocketEvent))
---@overload fun(self: dodo.Game, event: "package", handler: fun(event: dodo.PackageEvent))
---@overload fun(self: dodo.Game, event: "text", handler: fun(event: dodo.TextEvent))
---@overload fun(self: dodo.Game, event: dodo.EntityEventName, handler: fun(event: dodo.EntityEvent))
---@overload fun(self: dodo.Game, event: "passed"|"failed", handler: fun(event: dodo.Event))
---@overload fun(self: dodo.Game, event: "death_check", handler: fun(event: dodo.DeathCheckEvent))
---@overload fun(self: dodo.Game, event: "opcode", handler: fun(event: dodo.OpcodeEvent))
function Game:on(event, handler) end

---@return dodo.Diagnostic[]
function Game:diagnostics() end

---A game at one moment. It is freed by `<close>` or the collector.
---@class dodo.Snapshot

---An error while a Lua thread lives.
---@return dodo.Snapshot
function Game:save() end

---Puts the game back as it was. A snapshot is good any number of times, for its own game.
---@param saved dodo.Snapshot
function Game:restore(saved) end

---Frees the game, as `<close>` and the collector do.
function Game:close() end

---@param options? dodo.Options
---@return dodo.Game
function dodo.new(options) end

---Runs `body` with a fresh game: one test under `dodo test` or busted.
---@param name string
---@param options dodo.MissionOptions
---@param body fun(game: dodo.Game)
---@overload fun(name: string, body: fun(game: dodo.Game))
function dodo.mission(name, options, body) end

---@param file string
---@return dodo.Vector[] nodes
---@return dodo.Diagnostic[]
function dodo.read_path(file) end

---The fields of the latest error that dodo has raised; nil for any other value.
---@param problem any What `pcall` gave.
---@return dodo.Diagnostic?
function dodo.error_fields(problem) end

---@param file string
---@param game? dodo.Edition Detected if absent.
---@return dodo.Weapons
---@return dodo.Diagnostic[]
function dodo.read_weapons(file, game) end

---Tables are compared by their contents.
---@param actual any
---@param expected any
---@param what? string
function dodo.assert_equal(actual, expected, what) end

---@param actual number|dodo.Point|nil
---@param expected number|dodo.Point
---@param tolerance? number A distance. Default 0.05.
---@param what? string
function dodo.assert_near(actual, expected, tolerance, what) end

---Asserts that `fn(...)` raises an error that holds `text`.
---@param fn function
---@param text string Plain text, not a pattern.
---@param ... any
---@return string message
function dodo.assert_fails(fn, text, ...) end

return dodo
