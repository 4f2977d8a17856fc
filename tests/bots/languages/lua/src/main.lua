local is_over = require("rules")

local cells = "........."
while not is_over(cells) do
  cells = cells:gsub("%.", "O", 1)
  print((cells:gsub("...", "%0\n")))
  if is_over(cells) then break end
  local cell
  repeat
    io.write("Cell? ")
    cell = tonumber(io.read():match("^[1-9]$") or "10")
  until cells:sub(cell, cell) == "."
  cells = cells:sub(1, cell - 1) .. "X" .. cells:sub(cell + 1)
end
