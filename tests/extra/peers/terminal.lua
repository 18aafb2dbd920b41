-- dodo on a real terminal, which tmux provides.
local dodo = require "dodo"
local shell = require "tests.shell"

dodo.mission("the debugger edits lines, recalls them, and survives Ctrl-C", function()
  local folder <close> = shell.folder {
    ["pass.lua"] = 'require("dodo").mission("quiet", function() end)',
    ["spin.lua"] = 'local game = require("dodo").new()\ngame:step()\nprint "spinning"\nwhile true do game:step() end',
  }
  local function tmux(arguments)
    return shell.run("tmux -u -f /dev/null -S socket " .. arguments, { cwd = folder.path })
  end
  -- Waits until the screen has the text, and the prompt too unless the script is meant to be busy.
  local function await(text, busy)
    local screen
    for _ = 1, 300 do
      screen = tmux("capture-pane -p").out
      if screen:find(text, 1, true) and (busy or screen:find "%(dodo%)%s*$") then return end
      shell.run "sleep 0.1"
    end
    error(("no %q and prompt in:\n%s"):format(text, screen), 2)
  end
  local function press(keys) shell.exits(0, tmux("send-keys " .. keys)) end

  local command = shell.command { "run", "pass.lua" } .. "; " .. shell.command { "debug", "spin.lua" }
    .. "; echo status $?; read line"
  shell.exits(0, tmux("new-session -d -x 100 -y 50 " .. shell.quote("trap : INT; " .. command)))
  local _ <close> = setmetatable({}, { __close = function() tmux "kill-server" end })
  await "mission passed: quiet\n"
  await "frame 2, 66 ms"
  press "'ua 6 * 7' C-a l Enter"
  await "\n42\n"
  press "Up BSpace 9 Enter"
  await "\n54\n"
  press "'lua (\"é€\"):byte(1, -1)' Enter"
  await "\n195     169     226     130     172\n"
  press "Up Enter"
  await "172\n(dodo) lua (\"é€\"):byte(1, -1)\n195 "
  press "'half a line'"
  await("half a line", true)
  press "C-c"
  await "half a line"
  press "continue Enter"
  await("spinning", true)
  press "C-c"
  await "Interrupted."
  press "'lua print(1 .. 23) while true do end' Enter"
  await("\n123\n", true)
  press "C-c"
  await "dodo: error: interrupted"
  press "C-d"
  await("status 0", true)
end)
