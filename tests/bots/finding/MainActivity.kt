import android.app.Activity

class MainActivity : Activity()
