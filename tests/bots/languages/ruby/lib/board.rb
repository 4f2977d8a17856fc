class Board
  LINE = /^(...)*(\w)\2\2|(\w)..\3..\3|(\w)...\4...\4|^..(\w).\5.\5/

  def initialize = @cells = "." * 9
  def put(cell, mark) = @cells[cell] = mark
  def free = (0..8).select { |cell| @cells[cell] == "." }
  def over? = free.empty? || @cells.match?(LINE)
  def to_s = @cells.chars.each_slice(3).map { |row| row.join(" ") }.join("\n")
end
