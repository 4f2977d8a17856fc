using UnityEngine;

public class Board : MonoBehaviour { }
