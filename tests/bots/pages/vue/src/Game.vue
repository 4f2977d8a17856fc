<script setup>
import { reactive } from "vue";
import { isOver, rules } from "./rules.js";

const b = reactive(Array(9).fill(""));
const reply = () => isOver(b) || (b[rules(b)] = "O");
function click(c) {
  if (b[c] || isOver(b)) return;
  b[c] = "X";
  reply();
}
reply();
</script>

<template>
  <div><button v-for="(mark, c) in b" @click="click(c)">{{ mark }}</button></div>
</template>

<style scoped>
div { display: grid; grid-template: repeat(3, 80px) / repeat(3, 80px); }
</style>
