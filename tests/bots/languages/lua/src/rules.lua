local LINES = { "^(%a)%1%1", "^...(%a)%1%1", "(%a)%1%1$", "(%a)..%1..%1", "(%a)...%1...%1", "^..(%a).%1.%1" }

return function(cells)
  for _, line in ipairs(LINES) do
    if cells:find(line) then return true end
  end
  return not cells:find("%.")
end
