function love.conf(settings)
    settings.identity = "veer-shoal"
    settings.version = "11.4"
    settings.window.title = "Shoal"
    settings.window.width = 960
    settings.window.height = 600
    settings.window.msaa = 4
    settings.modules.audio = false
    settings.modules.sound = false
end
