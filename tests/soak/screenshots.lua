-- For mpv: saves what the window shows at each of six moments, and quits.

local shots = 0

mp.register_event("playback-restart", function()
    shots = shots + 1
    mp.commandv("screenshot-to-file", shots .. ".png", "window")
    if shots < 6 then
        mp.commandv("seek", "0.2", "exact")
    else
        mp.commandv("quit")
    end
end)
